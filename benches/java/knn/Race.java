package knn;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;

/**
 * Lets three trees take turns at a gun stream, and then checks that they find the same distances.
 *
 * <p>Its arguments are the stream's CSV file, the inserts in a step, k, the passes, and which tree goes first. For each
 * pass it prints a line with the CPU seconds of a mean step: ours, Skilgannon's and Rednaxela's.
 */
final class Race {
    /** Ours adds up floats, and theirs doubles. */
    private static final double ROUNDING = 1e-5;

    /** Lets the JIT finish what came before, so that no cold tree waits behind another's code. */
    private static final long SETTLING_MILLIS = 1000;

    private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

    private final double[][] points;
    private final int inserts;
    private final int k;

    private Race(double[][] points, int inserts, int k) {
        this.points = points;
        this.inserts = inserts;
        this.k = k;
    }

    public static void main(String[] arguments)
            throws IOException, ReflectiveOperationException, InterruptedException {
        double[][] points = read(arguments[0]);
        Race race = new Race(points, Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2]));
        int passes = Integer.parseInt(arguments[3]);
        int first = Integer.parseInt(arguments[4]);

        Tree[] trees = {new Ours(points), Theirs.skilgannons(points), Theirs.rednaxelas(points)};
        for (Tree tree : trees) {
            // One step loads a tree's classes, and is too little to have any of them compiled.
            tree.clear();
            race.step(tree, 0);
        }
        for (int pass = 0; pass < passes; pass++) {
            double[] seconds = new double[trees.length];
            for (int turn = first; turn < first + trees.length; turn++) {
                if (pass == 0) {
                    Thread.sleep(SETTLING_MILLIS);
                }
                seconds[turn % trees.length] = race.meanStep(trees[turn % trees.length]);
            }
            System.out.println(Arrays.toString(seconds));
        }
        race.check(trees);
    }

    /** Every tree gets the same numbers, which a float can hold. */
    private static double[][] read(String file) throws IOException {
        List<String> lines = Files.readAllLines(Paths.get(file));
        double[][] points = new double[lines.size()][];
        for (int index = 0; index < points.length; index++) {
            points[index] = Arrays.stream(lines.get(index).split(",")).mapToDouble(Float::parseFloat).toArray();
        }
        return points;
    }

    private int steps() {
        return points.length / inserts;
    }

    /** The last point of a step is asked about before it is inserted. */
    private void step(Tree tree, int step) throws ReflectiveOperationException {
        int last = (step + 1) * inserts - 1;
        for (int index = step * inserts; index < last; index++) {
            tree.insert(index);
        }
        tree.search(last, k);
        tree.insert(last);
    }

    private double meanStep(Tree tree) throws ReflectiveOperationException {
        tree.clear();
        long started = CLOCK.getCurrentThreadCpuTime();
        for (int step = 0; step < steps(); step++) {
            step(tree, step);
        }
        return (CLOCK.getCurrentThreadCpuTime() - started) / 1e9 / steps();
    }

    private void check(Tree[] trees) throws ReflectiveOperationException {
        for (Tree tree : trees) {
            tree.clear();
        }
        for (int step = 0; step < steps(); step++) {
            double[] ours = sortedDistances(trees[0], step);
            for (int other = 1; other < trees.length; other++) {
                if (!agree(ours, sortedDistances(trees[other], step))) {
                    throw new IllegalStateException("tree " + other + " finds other distances in step " + step);
                }
            }
        }
    }

    private double[] sortedDistances(Tree tree, int step) throws ReflectiveOperationException {
        step(tree, step);
        double[] distances = tree.distances();
        Arrays.sort(distances);
        return distances;
    }

    private static boolean agree(double[] ours, double[] theirs) {
        boolean agree = ours.length == theirs.length;
        for (int rank = 0; agree && rank < ours.length; rank++) {
            agree = Math.abs(ours[rank] - theirs[rank]) <= ROUNDING * theirs[rank];
        }
        return agree;
    }
}
