package robosurf.wasm;

import java.util.Arrays;

/**
 * A translated module's memory, and the WebAssembly instructions that the JVM has no equal of.
 *
 * <p>Most methods are tiny, so that HotSpot inlines them. Its first compiler, whose code runs for much of a short
 * program's life, does so only up to 35 bytes, and four slots for operands and local variables together.
 */
public final class Machine {
    private static final int WORDS_PER_PAGE = 1 << 14;
    private static final long UNSIGNED = 0xffffffffL;

    /** Linear memory, four bytes to a word, the lowest address in the lowest bits. */
    static int[] memory = new int[0];

    private static int maxPages;

    private Machine() {}

    // For the code that calls a module.

    /** Copies that many bytes out of memory, to the start of the array. */
    public static void read(int address, byte[] bytes, int length) {
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) load8(address, i);
        }
    }

    /** Copies that many bytes into memory, from the start of the array. */
    public static void write(int address, byte[] bytes, int length) {
        for (int i = 0; i < length; i++) {
            store8(address, i, bytes[i]);
        }
    }

    /** The size of memory, in pages of 64 KiB. */
    public static int pages() {
        return memory.length / WORDS_PER_PAGE;
    }

    // Memory as a whole.

    static void allocate(int pages, int mostPages) {
        // The old memory goes first, so that both never fill the heap at once.
        memory = null;
        memory = new int[pages * WORDS_PER_PAGE];
        maxPages = mostPages;
    }

    static int grow(int more) {
        int before = pages();
        if ((more & UNSIGNED) > maxPages - before) {
            return -1;
        }
        try {
            if (more > 0) {
                memory = Arrays.copyOf(memory, (before + more) * WORDS_PER_PAGE);
            }
            return before;
        } catch (OutOfMemoryError heapIsFull) {
            return -1;
        }
    }

    static void unpack(int address, String bytes) {
        for (int i = 0; i < bytes.length(); i++) {
            store8(address, i, bytes.charAt(i));
        }
    }

    static void copy(int to, int from, int length) {
        if (((to | from | length) & 3) == 0) {
            System.arraycopy(memory, from >>> 2, memory, to >>> 2, length >>> 2);
        } else {
            copyUnaligned(checked(to, 0, length), checked(from, 0, length), length);
        }
    }

    /** Runs in the direction that reads each byte of an overlap before it is overwritten. */
    private static void copyUnaligned(int to, int from, int length) {
        int inWords = ((to | from) & 3) == 0 ? length & ~3 : 0;
        if (to <= from) {
            copy(to & ~3, from & ~3, inWords);
            for (int i = inWords; i < length; i++) {
                store8(to, i, load8(from, i));
            }
        } else {
            for (int i = length - 1; i >= inWords; i--) {
                store8(to, i, load8(from, i));
            }
            copy(to & ~3, from & ~3, inWords);
        }
    }

    static void fill(int address, int value, int length) {
        int next = checked(address, 0, length);
        int end = next + length;
        while (next < end && (next & 3) != 0) {
            store8(next++, 0, value);
        }
        while (next < end && (end & 3) != 0) {
            store8(--end, 0, value);
        }
        Arrays.fill(memory, next >>> 2, end >>> 2, (value & 0xff) * 0x01010101);
    }

    // Loads and stores at any address. Java shifts an int by the low five bits of the count, which here is the
    // place of a byte within its word.

    static int load8(int base, int offset) {
        return memory[word(base, offset)] >>> (base + offset << 3) & 0xff;
    }

    static int load16(int base, int offset) {
        return load8(base, offset) | load8(base, offset + 1) << 8;
    }

    static int load32(int base, int offset) {
        int word = word(base, offset);
        int shift = (base + offset & 3) << 3;
        return shift == 0 ? memory[word] : memory[word] >>> shift | memory[word + 1] << -shift;
    }

    static long load64(int base, int offset) {
        return load32(base, offset) & UNSIGNED | (long) load32(base, offset + 4) << 32;
    }

    static void store8(int base, int offset, int value) {
        merge(word(base, offset), 0xff << (base + offset << 3), value << (base + offset << 3));
    }

    static void store16(int base, int offset, int value) {
        int address = checked(base, offset, 2);
        store8(address, 0, value);
        store8(address, 1, value >>> 8);
    }

    static void store32(int base, int offset, int value) {
        int word = word(base, offset);
        int shift = (base + offset & 3) << 3;
        if (shift != 0) {
            merge(word + 1, -1 >>> -shift, value >>> -shift);
        }
        merge(word, -1 << shift, value << shift);
    }

    static void store64(int base, int offset, long value) {
        int address = checked(base, offset, 8);
        store32(address, 0, (int) value);
        store32(address, 4, (int) (value >>> 32));
    }

    private static void merge(int word, int mask, int bits) {
        int[] words = memory;
        words[word] = words[word] & ~mask | bits & mask;
    }

    private static int word(int base, int offset) {
        return (base >>> 2) + (offset >>> 2) + ((base & 3) + (offset & 3) >>> 2);
    }

    /** The address of that many bytes, which all lie in memory. */
    private static int checked(int base, int offset, int length) {
        if ((base & UNSIGNED) + (offset & UNSIGNED) + (length & UNSIGNED) > 4L * memory.length) {
            throw new ArrayIndexOutOfBoundsException("out of bounds memory access");
        }
        return base + offset;
    }

    // Integers.

    static int divide(int dividend, int divisor) {
        check(divisor != -1 || dividend != Integer.MIN_VALUE);
        return dividend / divisor;
    }

    static long divide(long dividend, long divisor) {
        check(divisor != -1 || dividend != Long.MIN_VALUE);
        return dividend / divisor;
    }

    static int divideUnsigned(int dividend, int divisor) {
        return (dividend | divisor) >= 0 ? dividend / divisor : Integer.divideUnsigned(dividend, divisor);
    }

    static long divideUnsigned(long dividend, long divisor) {
        return (dividend | divisor) >= 0 ? dividend / divisor : Long.divideUnsigned(dividend, divisor);
    }

    static int remainderUnsigned(int dividend, int divisor) {
        return dividend - divideUnsigned(dividend, divisor) * divisor;
    }

    static long remainderUnsigned(long dividend, long divisor) {
        return dividend - divideUnsigned(dividend, divisor) * divisor;
    }

    // Floats. Java's own abs and copySign promise nothing about the sign of a NaN.

    static double abs(double value) {
        return value == value ? Math.abs(value) : copySign(value, 1d);
    }

    static float copySign(float size, float sign) {
        return Float.intBitsToFloat(
                Float.floatToRawIntBits(size) & Integer.MAX_VALUE | Float.floatToRawIntBits(sign) & Integer.MIN_VALUE);
    }

    static double copySign(double size, double sign) {
        return Double.longBitsToDouble(
                Double.doubleToRawLongBits(size) & Long.MAX_VALUE | Double.doubleToRawLongBits(sign) & Long.MIN_VALUE);
    }

    static float quiet(float value) {
        return value == value ? value : Float.NaN;
    }

    static double quiet(double value) {
        return value == value ? value : Double.NaN;
    }

    static double truncate(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    // Conversions. A halved number keeps its lowest bit, so that it rounds as the whole would.

    static float unsignedToFloat(long value) {
        return value >= 0 ? (float) value : 2 * (float) (value >>> 1 | value & 1);
    }

    static double unsignedToDouble(long value) {
        return value >= 0 ? (double) value : 2 * (double) (value >>> 1 | value & 1);
    }

    static int clampToUint(double value) {
        return value >= 0x1p32 ? -1 : value > 0 ? (int) (long) value : 0;
    }

    static long clampToUlong(double value) {
        return value >= 0x1p63 ? (long) (value - 0x1p63) | Long.MIN_VALUE : value > 0 ? (long) value : 0;
    }

    static int toInt(double value) {
        check(value > -0x1p31 - 1 && value < 0x1p31);
        return (int) value;
    }

    static int toUint(double value) {
        check(value > -1 && value < 0x1p32);
        return clampToUint(value);
    }

    static long toLong(double value) {
        check(value >= -0x1p63 && value < 0x1p63);
        return (long) value;
    }

    static long toUlong(double value) {
        check(value > -1 && value < 0x1p64);
        return clampToUlong(value);
    }

    // Traps.

    static RuntimeException unreachable() {
        return new IllegalStateException("unreachable code was reached");
    }

    static RuntimeException noSuchFunction() {
        return new IllegalStateException("the table holds no function of that type there");
    }

    private static void check(boolean fits) {
        if (!fits) {
            throw new ArithmeticException("the result is not an integer of that size");
        }
    }
}
