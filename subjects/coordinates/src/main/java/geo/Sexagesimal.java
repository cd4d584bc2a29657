package geo;

/** An angle in degrees, minutes and seconds, with the letter of its hemisphere. */
final class Sexagesimal {
    private Sexagesimal() {}

    /** Writes an angle such as {@code 48 51 24 N}, to the nearest second. */
    static String format(double angle, char positive, char negative) {
        long seconds = Math.round(Math.abs(angle) * 3600);
        char hemisphere = angle < 0 && seconds > 0 ? negative : positive;
        return seconds / 3600 + " " + seconds / 60 % 60 + " " + seconds % 60 + " " + hemisphere;
    }

    /** Reads degrees, then minutes and seconds if they are there, then the hemisphere. */
    static double parse(String text, char positive, char negative) {
        String[] parts = text.strip().split(" ");
        int last = parts.length - 1;
        if (last < 1 || last > 3 || parts[last].length() != 1) {
            throw new IllegalArgumentException("malformed angle: " + text);
        }
        double angle = 0;
        double unit = 1;
        for (int i = 0; i < last; i++) {
            int part = Integer.parseInt(parts[i]);
            if (part < 0 || i > 0 && part >= 60) {
                throw new IllegalArgumentException("out of range: " + part);
            }
            angle += part / unit;
            unit *= 60;
        }
        char hemisphere = parts[last].charAt(0);
        if (hemisphere != positive && hemisphere != negative) {
            throw new IllegalArgumentException("no such hemisphere: " + hemisphere);
        }
        return hemisphere == negative ? -angle : angle;
    }
}
