package geo;

/** The area between two parallels and two meridians. It may cross the date line. */
public record Region(Coordinate southWest, Coordinate northEast) {
    public Region {
        if (southWest.latitude() > northEast.latitude()) {
            throw new IllegalArgumentException("south lies north of north");
        }
    }

    /** In degrees of longitude. */
    public double width() {
        return eastOfEdge(northEast);
    }

    private double eastOfEdge(Coordinate place) {
        double degrees = place.longitude() - southWest.longitude();
        return degrees < 0 ? degrees + 360 : degrees;
    }

    public boolean contains(Coordinate place) {
        return place.latitude() >= southWest.latitude()
                && place.latitude() <= northEast.latitude()
                && eastOfEdge(place) <= width();
    }

    public Coordinate centre() {
        return new Coordinate((southWest.latitude() + northEast.latitude()) / 2, southWest.longitude() + width() / 2);
    }
}
