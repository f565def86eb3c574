package mininetty.coach.trace;

import static java.util.Objects.requireNonNull;

import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import mininetty.coach.trace.Row.Kind;
import mininetty.coach.trace.Row.Lane;
import mininetty.coach.trace.Trace.Arrow;

/** Draws a trace as SVG. An arrow keeps to its sender's row and its receiver's margin, so it crosses no label. */
final class SvgPicture {
    /** A little more than a character of a 13 px monospaced font takes. */
    private static final int CHARACTER = 8;

    private static final int ROW = 20;
    private static final int GAP = 10;
    private static final int MARGIN = 34;
    private static final int LANES_TOP = 58;
    private static final int HEADER = 28;
    private static final List<String> COLOURS = List.of("#475569", "#1d4ed8", "#047857", "#7e22ce", "#0e7490");
    private static final String LEGEND =
            "Time runs down. Indented: called from the row above. Arrow: a task handed over. Quoted: seen by the test.";
    private static final String STYLE = """
            text { font: 13px ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace; fill: #0f172a }
            .title { font: bold 16px sans-serif }
            .note { font: 12px sans-serif; fill: #475569 }
            .lane { font-weight: bold; fill: white }
            .type, .omission { fill: #64748b }
            .method, .task, .trouble { font-weight: bold }
            .hand_over, .task { fill: #c2410c }
            .event { font-style: italic }
            .trouble { fill: #dc2626 }
            .arrow { fill: none; stroke: #ea580c; stroke-width: 1.5; marker-end: url(#head) }
            """;

    private final Trace trace;
    private final XMLStreamWriter xml;
    private final Map<Lane, Integer> lefts = new LinkedHashMap<>();

    private SvgPicture(Trace trace, XMLStreamWriter xml) {
        this.trace = trace;
        this.xml = xml;
    }

    static String of(Trace trace, String title, String subtitle) {
        StringWriter svg = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(svg);
            new SvgPicture(trace, xml).draw(title, subtitle);
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return svg.toString();
    }

    private void draw(String title, String subtitle) throws XMLStreamException {
        int right = GAP;
        for (Lane lane : trace.lanes()) {
            lefts.put(lane, right);
            right += widthOf(lane) + GAP;
        }
        int width = Math.max(right, Math.max(LEGEND.length(), subtitle.length()) * (CHARACTER - 1));
        int bottom = middleOf(trace.rows().size());
        int height = bottom + HEADER;
        open("svg", "xmlns", "http://www.w3.org/2000/svg", "viewBox", "0 0 " + width + " " + height);
        element("title", title + ": " + subtitle);
        element("style", STYLE);
        open("marker", "id", "head", "refX", 5, "refY", 3, "markerWidth", 6, "markerHeight", 6, "orient", "auto");
        element("path", "", "d", "M0 0L6 3L0 6z", "fill", "#ea580c");
        close();
        box(0, 0, width, height, "white", 1);
        element("text", title, "class", "title", "x", GAP, "y", 26);
        element("text", subtitle, "class", "note", "x", GAP, "y", 45);
        element("text", LEGEND, "class", "note", "x", GAP, "y", bottom + 18);
        for (Lane lane : trace.lanes()) {
            box(leftOf(lane), LANES_TOP, widthOf(lane), bottom - LANES_TOP, colourOf(lane), 0.06);
            box(leftOf(lane), LANES_TOP, widthOf(lane), HEADER, colourOf(lane), 1);
            element("text", lane.name(), "class", "lane", "x", leftOf(lane) + MARGIN, "y", LANES_TOP + 19);
        }
        for (int i = 0; i < trace.rows().size(); i++) {
            drawRow(i);
        }
        for (Arrow arrow : trace.arrows()) {
            drawArrow(arrow);
        }
        close();
    }

    private void drawRow(int index) throws XMLStreamException {
        Row row = trace.rows().get(index);
        int nested = trace.endOf(index) - index;
        if (nested > 0) {
            box(startOf(row) + 2, middleOf(index) + ROW / 2, 2, nested * ROW - 3, colourOf(row.lane()), 0.35);
        }
        open("text", "class", row.kind().name().toLowerCase(Locale.ROOT), "x", startOf(row), "y", middleOf(index) + 4);
        if (row.kind() == Kind.CALL) {
            int method = row.text().indexOf('.') + 1;
            // White space between the two would be drawn.
            open("tspan", "class", "type");
            xml.writeCharacters(row.text().substring(0, method));
            xml.writeEndElement();
            element("tspan", row.text().substring(method), "class", "method");
        } else {
            xml.writeCharacters(row.text());
        }
        close();
    }

    private void drawArrow(Arrow arrow) throws XMLStreamException {
        Row sender = trace.rows().get(arrow.from());
        Row task = trace.rows().get(arrow.to());
        boolean rightwards = leftOf(task.lane()) > leftOf(sender.lane());
        int start = startOf(sender) + (rightwards ? sender.text().length() * CHARACTER + 4 : -4);
        // Tasks that wait at the same time get tracks of their own.
        int track = leftOf(task.lane()) + 5 + task.task() % 3 * 5;
        String path = "M" + start + " " + middleOf(arrow.from()) + "H" + track + "V" + middleOf(arrow.to()) + "H"
                + (startOf(task) - 5);
        String dashes = task.lane().equals(sender.lane()) ? "4 3" : "none";
        element("path", "", "class", "arrow", "d", path, "stroke-dasharray", dashes);
    }

    private int leftOf(Lane lane) {
        return requireNonNull(lefts.get(lane));
    }

    private int widthOf(Lane lane) {
        return MARGIN + trace.widthOf(lane) * CHARACTER + GAP;
    }

    private String colourOf(Lane lane) {
        return COLOURS.get(List.copyOf(lefts.keySet()).indexOf(lane) % COLOURS.size());
    }

    private int startOf(Row row) {
        return leftOf(row.lane()) + MARGIN + 2 * row.depth() * CHARACTER;
    }

    private static int middleOf(int row) {
        return LANES_TOP + HEADER + ROW * (row + 1);
    }

    private void box(int x, int y, int width, int height, String colour, double opacity) throws XMLStreamException {
        element("rect", "", "x", x, "y", y, "width", width, "height", height, "fill", colour, "opacity", opacity);
    }

    private void element(String name, String text, Object... attributes) throws XMLStreamException {
        open(name, attributes);
        xml.writeCharacters(text);
        close();
    }

    /** {@code attributes} are names and values in turn. */
    private void open(String name, Object... attributes) throws XMLStreamException {
        xml.writeStartElement(name);
        for (int i = 0; i < attributes.length; i += 2) {
            xml.writeAttribute(attributes[i].toString(), attributes[i + 1].toString());
        }
    }

    private void close() throws XMLStreamException {
        xml.writeEndElement();
        xml.writeCharacters("\n");
    }
}
