package knn;

/** Our tree, translated from the WebAssembly of {@code benches/guest}. */
final class Ours implements Tree {
    private int found;

    Ours(double[][] points) {
        Instance.reset();
        for (double[] point : points) {
            for (double coordinate : point) {
                Exports.append((float) coordinate);
            }
        }
    }

    @Override
    public void clear() {
        Exports.clear();
    }

    @Override
    public void insert(int index) {
        Exports.insert(index);
    }

    @Override
    public void search(int index, int k) {
        found = Exports.search(index, k);
    }

    @Override
    public double[] distances() {
        double[] distances = new double[found];
        for (int rank = 0; rank < found; rank++) {
            distances[rank] = Exports.distance(rank);
        }
        return distances;
    }
}
