package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What precedes the values in NumPy's {@code .npy} format, versions 1 to 3. */
record NpyHeader(int[] shape, SampleFormat format, ByteOrder order, boolean fortranOrder, long dataOffset) {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int MAX_BYTES = 10_000;
    private static final int ALIGNMENT = 64;

    static NpyHeader read(InputFile file) {
        if (file.size() < 12 || !text(file, 0, MAGIC.length()).equals(MAGIC)) {
            throw file.refusal("this is not a .npy file. Save one array with numpy.save.");
        }
        ByteBuffer start = file.read(0, 12, ByteOrder.LITTLE_ENDIAN);
        int version = start.get(6);
        int textOffset = version == 1 ? 10 : 12;
        int length = version == 1 ? Short.toUnsignedInt(start.getShort(8)) : start.getInt(8);
        if (version < 1 || version > 3 || length < 0 || length > MAX_BYTES) {
            throw file.refusal("the .npy header is damaged: version %d, %d bytes long.", version, length);
        }
        String text = text(file, textOffset, length);
        Matcher type =
                Pattern.compile("['\"]descr['\"]\\s*:\\s*['\"]([<>|])(\\w+)").matcher(text);
        String code = type.find() ? type.group(2) : "";
        SampleFormat format = SampleFormat.ofNumpy(code)
                .orElseThrow(
                        () -> file.refusal(
                                "the values are not float32, float64 or integers. Save them with numpy.save(file, array.astype('float32'))."));
        ByteOrder order = type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        boolean fortranOrder =
                entry(file, text, "fortran_order", "(True|False)").equals("True");
        int[] shape = shape(file, entry(file, text, "shape", "\\(([\\d\\s,L]*)\\)"));
        long dataOffset = (long) textOffset + length;
        double expected = Arrays.stream(shape).asDoubleStream().reduce(format.bytes(), (a, b) -> a * b);
        if (expected != (double) (file.size() - dataOffset)) {
            throw file.refusal(
                    "the shape %s needs %,.0f bytes of values, but the file holds %,d. It is cut short or damaged.",
                    Arrays.toString(shape), expected, file.size() - dataOffset);
        }
        return new NpyHeader(shape, format, order, fortranOrder, dataOffset);
    }

    /** The header of a little-endian float32 array in C order. */
    static byte[] encode(int[] shape) {
        String sizes = Arrays.stream(shape).mapToObj(size -> size + ",").collect(Collectors.joining(" "));
        String text = "{'descr': '<f4', 'fortran_order': False, 'shape': (" + sizes + "), }";
        text += " ".repeat(Math.floorMod(-(text.length() + 11), ALIGNMENT)) + "\n";
        return ByteBuffer.allocate(10 + text.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC.getBytes(StandardCharsets.ISO_8859_1))
                .put(new byte[] {1, 0})
                .putShort((short) text.length())
                .put(text.getBytes(StandardCharsets.ISO_8859_1))
                .array();
    }

    private static int[] shape(InputFile file, String sizes) {
        int[] shape;
        try {
            // Python 2 wrote an L after each size.
            shape = Pattern.compile("[\\s,L]+")
                    .splitAsStream(sizes)
                    .filter(size -> !size.isEmpty())
                    .mapToInt(Integer::parseInt)
                    .toArray();
        } catch (NumberFormatException e) {
            throw file.refusal("an axis is longer than the limit of %,d.", Integer.MAX_VALUE);
        }
        if (Arrays.stream(shape).anyMatch(size -> size == 0)) {
            throw file.refusal("the array is empty: its shape is %s.", Arrays.toString(shape));
        }
        return shape;
    }

    private static String entry(InputFile file, String text, String key, String value) {
        Matcher matcher =
                Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value).matcher(text);
        if (!matcher.find()) {
            throw file.refusal("the .npy header is damaged: it gives no %s.", key);
        }
        return matcher.group(1);
    }

    private static String text(InputFile file, int position, int bytes) {
        return StandardCharsets.ISO_8859_1
                .decode(file.read(position, bytes, ByteOrder.BIG_ENDIAN))
                .toString();
    }
}
