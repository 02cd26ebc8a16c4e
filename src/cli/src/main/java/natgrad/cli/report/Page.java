package natgrad.cli.report;

import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import natgrad.seismic.io.Printable;
import org.jfree.chart.imagemap.ImageMapUtils;

/** A page of HTML that needs no other file. Whatever it is given is text, never markup. */
final class Page {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
            <style>
            body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 1000px; margin: 2rem auto; padding: 0 1rem; }
            h1 { margin-bottom: 0; overflow-wrap: anywhere; }
            h2 { margin-top: 2.5rem; padding-bottom: .2rem; border-bottom: 1px solid #d5dae1; break-after: avoid; }
            p, figcaption, dt { color: #4a5568; }
            p.warning { color: #6b3a00; background: #fff3dc; border-left: 4px solid #e69f00; padding: .6rem 1rem; }
            dl { display: flex; flex-wrap: wrap; gap: .7rem; }
            dl div { flex: 1 1 auto; background: #f2f5f8; border-radius: 6px; padding: .6rem 1rem; }
            dt, figcaption, table { font-size: .9rem; }
            dd { margin: 0; font-size: 1.15rem; font-weight: 600; white-space: nowrap; }
            figure { margin: 1rem 0; break-inside: avoid; }
            img { max-width: 100%; }
            table { border-collapse: collapse; width: 100%; margin-bottom: 1.5rem; }
            caption { text-align: left; font-weight: 600; padding: .3rem 0; }
            th, td { text-align: left; vertical-align: top; padding: .2rem 1rem .2rem 0; border-top: 1px solid #e6e9ee; font-family: ui-monospace, monospace; overflow-wrap: anywhere; }
            th { width: 30%; font-weight: normal; color: #4a5568; }
            </style>
            """;

    private final StringBuilder html = new StringBuilder(HEAD);

    Page(String title) {
        add("<title>%s</title>\n</head>\n<body>\n<h1>%s</h1>", title, title);
    }

    void heading(String text) {
        add("<h2>%s</h2>", text);
    }

    void paragraph(String text) {
        add("<p>%s</p>", text);
    }

    void warning(String text) {
        add("<p class=\"warning\">%s</p>", text);
    }

    void figures(Map<String, String> figures) {
        add("<dl>");
        figures.forEach((name, figure) -> add("<div><dt>%s</dt><dd>%s</dd></div>", name, figure));
        add("</dl>");
    }

    void picture(byte[] png, String caption) {
        add(
                "<figure><img src=\"data:image/png;base64,%s\" alt=\"%s\"><figcaption>%s</figcaption></figure>",
                Base64.getEncoder().encodeToString(png), caption, caption);
    }

    void table(String caption, Map<String, ?> rows) {
        if (!rows.isEmpty()) {
            add("<table><caption>%s</caption>", caption);
            rows.forEach((name, value) -> add("<tr><th>%s</th><td>%s</td></tr>", name, value));
            add("</table>");
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String markup, Object... texts) {
        Object[] escaped = Arrays.stream(texts)
                .map(text -> ImageMapUtils.htmlEscape(Printable.of(text)))
                .toArray();
        html.append(String.format(markup, escaped)).append('\n');
    }

    String html() {
        return html + "</body>\n</html>\n";
    }
}
