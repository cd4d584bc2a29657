package geo;

/** A place on a spherical Earth, in degrees. */
public record Coordinate(double latitude, double longitude) {
    private static final double RADIUS_KM = 6371;

    /** Brings the longitude into the range from -180, included, to 180. */
    public Coordinate {
        if (latitude < -90 || latitude > 90) {
            throw new IllegalArgumentException("no such latitude: " + latitude);
        }
        longitude -= 360 * Math.floor((longitude + 180) / 360);
    }

    /** Reads what {@link #toString} writes. */
    public static Coordinate parse(String text) {
        int comma = text.indexOf(',');
        if (comma < 0) {
            throw new IllegalArgumentException("two angles are needed");
        }
        return new Coordinate(
                Sexagesimal.parse(text.substring(0, comma), 'N', 'S'),
                Sexagesimal.parse(text.substring(comma + 1), 'E', 'W'));
    }

    /** The great-circle distance in kilometres, by the haversine formula. */
    public double distanceTo(Coordinate other) {
        double north = Math.sin(Math.toRadians(other.latitude - latitude) / 2);
        double east = Math.sin(Math.toRadians(other.longitude - longitude) / 2);
        double haversine = north * north + cosine() * other.cosine() * east * east;
        return 2 * RADIUS_KM * Math.asin(Math.sqrt(haversine));
    }

    /** The course on which to set out, in degrees clockwise from north. */
    public double bearingTo(Coordinate other) {
        double turn = Math.toRadians(other.longitude - longitude);
        double east = Math.sin(turn) * other.cosine();
        double north = cosine() * other.sine() - sine() * other.cosine() * Math.cos(turn);
        double bearing = Math.toDegrees(Math.atan2(east, north));
        return bearing < 0 ? bearing + 360 : bearing;
    }

    /** The nearest of the eight points of the compass. */
    public String headingTo(Coordinate other) {
        String[] points = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
        return points[(int) (bearingTo(other) / 45 + 0.5) % points.length];
    }

    public Coordinate antipode() {
        return new Coordinate(-latitude, longitude + 180);
    }

    private double sine() {
        return Math.sin(Math.toRadians(latitude));
    }

    private double cosine() {
        return Math.cos(Math.toRadians(latitude));
    }

    @Override
    public String toString() {
        return Sexagesimal.format(latitude, 'N', 'S') + ", " + Sexagesimal.format(longitude, 'E', 'W');
    }
}
