/**
 * Locked.java FILE COMMAND...: runs the command while it holds the file's lock. This is flock(1), which macOS lacks.
 * The system frees the lock of a process that dies, so none goes stale.
 */
void main(String[] arguments) throws IOException, InterruptedException {
    try (var file = new RandomAccessFile(arguments[0], "rw");
            var _ = file.getChannel().lock()) {
        List<String> command = List.of(arguments).subList(1, arguments.length);
        System.exit(new ProcessBuilder(command).inheritIO().start().waitFor());
    }
}
