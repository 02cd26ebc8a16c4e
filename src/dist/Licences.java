import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Licences.java NOTICES FOLDER: writes the text of each licence that the notices name as `licences/SPDX-ID.txt`. */
void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[1]));
    Matcher names = Pattern.compile("`licences/([\\w.-]+)\\.txt`").matcher(Files.readString(Path.of(arguments[0])));
    while (names.find()) {
        String id = names.group(1);
        try (InputStream json = ClassLoader.getSystemResourceAsStream("resources/stdlicenses/" + id + ".json")) {
            JsonNode licence = new JsonMapper().readTree(Objects.requireNonNull(json, id));
            String field = licence.has("licenseText") ? "licenseText" : "licenseExceptionText";
            Files.writeString(folder.resolve(id + ".txt"), licence.required(field).asString());
        }
    }
}
