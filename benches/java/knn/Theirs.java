package knn;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;

/** A tree from a robot's jar. It is called by reflection, so that this compiles without the jar. */
abstract class Theirs implements Tree {
    private final double[][] points;
    private final Constructor<?> constructor;
    private final Method addPoint;
    private final Object[] settings;
    private Object tree;
    private List<?> found;

    private Theirs(double[][] points, Constructor<?> constructor, Object... settings)
            throws ReflectiveOperationException {
        this.points = points;
        this.constructor = constructor;
        this.settings = settings;
        addPoint = constructor.getDeclaringClass().getMethod("addPoint", double[].class, Object.class);
    }

    static Tree skilgannons(double[][] points) throws ReflectiveOperationException {
        Class<?> type = Class.forName("jk.tree.KDTree$Manhattan");
        Method nearest = type.getMethod("nearestNeighbours", double[].class, int.class);
        return new Theirs(points, type.getConstructor(int.class), points[0].length) {
            @Override
            Object nearest(Object tree, double[] point, int k) throws ReflectiveOperationException {
                return nearest.invoke(tree, point, k);
            }
        };
    }

    static Tree rednaxelas(double[][] points) throws ReflectiveOperationException {
        Class<?> type = Class.forName("ags.utils.KdTree$Manhattan");
        Method nearest = type.getMethod("nearestNeighbor", double[].class, int.class, boolean.class);
        Integer noCap = null;
        boolean sorted = true;
        return new Theirs(points, type.getConstructor(int.class, Integer.class), points[0].length, noCap) {
            @Override
            Object nearest(Object tree, double[] point, int k) throws ReflectiveOperationException {
                return nearest.invoke(tree, point, k, sorted);
            }
        };
    }

    /** A list of neighbours, each with a field called {@code distance}. */
    abstract Object nearest(Object tree, double[] point, int k) throws ReflectiveOperationException;

    @Override
    public void clear() throws ReflectiveOperationException {
        tree = constructor.newInstance(settings);
    }

    @Override
    public void insert(int index) throws ReflectiveOperationException {
        addPoint.invoke(tree, points[index], points[index]);
    }

    @Override
    public void search(int index, int k) throws ReflectiveOperationException {
        found = (List<?>) nearest(tree, points[index], k);
    }

    @Override
    public double[] distances() throws ReflectiveOperationException {
        double[] distances = new double[found.size()];
        for (int rank = 0; rank < distances.length; rank++) {
            Object neighbour = found.get(rank);
            distances[rank] = neighbour.getClass().getField("distance").getDouble(neighbour);
        }
        return distances;
    }
}
