package knn;

/** A kd-tree with Manhattan distance, whose points are named by their index in the stream. */
interface Tree {
    /** Starts on a new, empty tree. */
    void clear() throws ReflectiveOperationException;

    void insert(int index) throws ReflectiveOperationException;

    /** Finds the nearest, in order. */
    void search(int index, int k) throws ReflectiveOperationException;

    /** The distances that the last search found, in any order. */
    double[] distances() throws ReflectiveOperationException;
}
