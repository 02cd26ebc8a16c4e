package natgrad.cli.job;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import natgrad.seismic.io.FileKind;
import natgrad.seismic.io.ShotFiles;

/**
 * The files that {@code survey.data} names: one, a folder, a pattern, or a list of any of those.
 *
 * @param listed whether the job names each file, and so gives their order
 */
record DataFiles(List<Path> paths, boolean listed) {
    static DataFiles read(Settings settings, Setting data) {
        List<Path> named = data.items().stream().map(Setting::path).toList();
        // A starting model in SEG-Y may lie in the same folder as the shots.
        Set<Path> models = new HashSet<>(
                settings.inputs().stream().map(DataFiles::canonical).toList());
        List<Path> paths = named.stream()
                .flatMap(path -> data.blame(() -> ShotFiles.in(path)).stream()
                        .filter(file -> !ShotFiles.isSet(path) || !models.contains(canonical(file))))
                .toList();
        if (paths.isEmpty()) {
            throw data.fault("this names no file of traces.");
        }
        Set<Path> seen = new HashSet<>();
        for (Path path : paths) {
            if (!seen.add(canonical(path))) {
                throw data.fault(path + " is named twice.");
            }
            if (paths.size() > 1 && !FileKind.of(path).holdsTraces()) {
                throw data.fault(path + " is not a file of SEG-Y, SU or SEG-2, as each of several must be.");
            }
        }
        settings.addInputs(data, paths);
        return new DataFiles(paths, named.stream().noneMatch(ShotFiles::isSet));
    }

    private static Path canonical(Path path) {
        return path.toAbsolutePath().normalize();
    }

    boolean holdTraces() {
        return FileKind.of(paths.getFirst()).holdsTraces();
    }
}
