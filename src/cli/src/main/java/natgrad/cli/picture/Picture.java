package natgrad.cli.picture;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import natgrad.cli.Console;
import natgrad.seismic.io.AtomicFile;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;

/** Charts of one size in pixels, in rows of so many columns. */
public record Picture(List<JFreeChart> charts, int columns, int width, int height) {
    public static Picture of(int width, int height, JFreeChart chart) {
        return new Picture(List.of(chart), 1, width, height);
    }

    public static void save(Path file, Console console, Supplier<Picture> picture) {
        png(file.toString(), console, picture).ifPresent(png -> AtomicFile.write(file, out -> out.write(png)));
    }

    /** Draws a picture as PNG. A machine that cannot draw text still gets its numerical results. */
    public static Optional<byte[]> png(String name, Console console, Supplier<Picture> picture) {
        try {
            // Which of these is thrown depends on whether the fonts or their libraries are missing.
            Style.TEXT.getStringBounds("x", new FontRenderContext(null, false, false));
        } catch (LinkageError | InternalError | RuntimeException noFonts) {
            console.note("%s was not drawn, since Java finds no fonts. Install fontconfig and a font.", name);
            return Optional.empty();
        }
        try {
            return Optional.of(ChartUtils.encodeAsPNG(picture.get().draw()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private BufferedImage draw() {
        BufferedImage image = new BufferedImage(
                columns * width, Math.ceilDiv(charts.size(), columns) * height, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setBackground(Color.WHITE);
        graphics.clearRect(0, 0, image.getWidth(), image.getHeight());
        for (int i = 0; i < charts.size(); i++) {
            int row = i / columns;
            charts.get(i).draw(graphics, new Rectangle2D.Double(i % columns * width, row * height, width, height));
        }
        graphics.dispose();
        return image;
    }
}
