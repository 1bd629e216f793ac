#include "io/input/binary.h"

typedef struct signature {
    size_t offset;
    const char *magic, *kind;
} signature;

/* Files of these kinds may start as valid text. */
static const signature TEXTUAL[] = {
    {0, "%PDF-", "a PDF; export the maze as PNG"},
    {0, "%!PS", "PostScript; export the maze as PNG"},
    {0, "<svg ", "an SVG drawing; export it as PNG"},
    {0, "<?xml ", "XML; export a drawing as PNG, and anything else as plain text"},
    {0, "{\\rtf", "rich text; save it as plain text"},
    {0, "version https://git-lfs", "a Git LFS pointer; fetch the file with `git lfs pull`"},
    {0, NULL, NULL},
};

static const signature BINARY[] = {
    {0, "\x89PNG", "a PNG picture, not text"},
    {0, "\xff\xd8\xff", "a JPEG picture, not text"},
    {0, "GIF8", "a GIF picture, not text"},
    {0, "\x93NUMPY", "a NumPy array, not text"},
    {0, "II*", "a TIFF picture; convert it to PNG"},
    {8, "WEBP", "a WebP picture; convert it to PNG"},
    {4, "ftyp", "a HEIF or AVIF picture, or a video; convert it to PNG"},
    {0, "8BPS", "a Photoshop picture; export it as PNG"},
    {0, "gimp xcf", "a GIMP picture; export it as PNG"},
    {0, "P7\nWIDTH", "a PAM picture; convert it to PNG"},
    {0, "PK\3\4", "a zip archive, such as .xlsx or .npz; save it as CSV or .npy"},
    {0, "\xd0\xcf\x11\xe0", "an Office document; save it as CSV or plain text"},
    {0, "MATLAB ", "a MATLAB file; save the array as CSV or .npy"},
    {0, "\x89HDF", "an HDF5 file; save the array as CSV or .npy"},
    {0, "\x80\4\x95", "a Python pickle; save the array with numpy.save"},
    {0, "\x80\5\x95", "a Python pickle; save the array with numpy.save"},
    {0, "SQLite format", "an SQLite database; export the table as CSV"},
    {0, "\177ELF", "a program"},
    {0, "\x1f\x8b", "gzipped twice; pipe it through zcat"},
    {0, "\xfd\x37zXZ", "compressed with xz; pipe it through xzcat"},
    {0, "\x28\xb5\x2f\xfd", "compressed with zstd; pipe it through zstdcat"},
    {4, "1AY&SY", "compressed with bzip2; pipe it through bzcat"},
    {0, "7z\xbc\xaf", "a 7-Zip archive; unpack it"},
    {0, "Rar!\x1a", "a RAR archive; unpack it"},
    {257, "ustar", "a tar archive; unpack it"},
    {0, NULL, NULL},
};

static bool has_bytes(span head, size_t offset, const char *bytes, size_t length) {
    return offset + length <= span_length(head) && memcmp(head.begin + offset, bytes, length) == 0;
}

static const char *kind_among(const signature *table, span head) {
    while (table->magic && !has_bytes(head, table->offset, table->magic, strlen(table->magic)))
        table++;
    return table->kind;
}

/* Those that no text has. Escape and the old end-of-file mark come after these. */
static bool has_control_codes(span head) {
    for (const char *at = head.begin; at < head.end; at++)
        if (*at > 0 && *at < '\x1a' && !is_space(*at)) return true;
    return memmem(head.begin, span_length(head), "\0\0\0\0", 4) != NULL;
}

const char *binary_kind(span head, bool is_text) {
    const char *kind = kind_among(TEXTUAL, head);
    const bool is_odd = has_control_codes(head);
    if (kind || (is_text && !is_odd)) return kind;
    if (has_bytes(head, 0, "MM\0*", 4)) return "a TIFF picture; convert it to PNG";
    kind = kind_among(BINARY, head);
    bool has_byte_order_mark =
        has_bytes(head, 0, "\xff\xfe", 2) || has_bytes(head, 0, "\xfe\xff", 2);
    if (kind || is_text || has_byte_order_mark || !is_odd) return kind;
    return "binary data of an unknown kind, not text";
}
