/* An adapter with no JSON library:
 *
 *     cc -o adapter adapter.c && gridlaw audit --exec ./adapter
 */
#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The code under test: it turns rows x cols cells clockwise. */
static void rotate(int64_t *dst, const int64_t *src, size_t rows, size_t cols) {
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < cols; c++)
            dst[c * rows + (rows - 1 - r)] = src[r * cols + c];
}

/* Returns the next integer in *text, and moves past it. */
static int64_t next(char **text) {
    return strtoll(*text + strcspn(*text, "-0123456789"), text, 10);
}

static int64_t field(char *line, const char *key) {
    char *text = strstr(line, key);
    return next(&text);
}

int main(void) {
    puts("{\"gridlaw\":1,\"operations\":[\"rotate-cw\"],\"types\":[\"int64\"]}");
    fflush(stdout);

    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        size_t rows = (size_t)field(line, "\"rows\":"), cols = (size_t)field(line, "\"cols\":");
        int64_t *src = calloc(rows * cols + 1, sizeof *src), *dst = calloc(rows * cols + 1, sizeof *dst);
        if (!src || !dst) return 1;
        char *text = strstr(line, "\"grid\":");
        for (size_t i = 0; i < rows * cols; i++) src[i] = next(&text);

        rotate(dst, src, rows, cols);

        printf("{\"id\":%" PRId64 ",\"result\":[", field(line, "\"id\":"));
        for (size_t r = 0; r < cols; r++) {
            printf(r ? ",[" : "[");
            for (size_t c = 0; c < rows; c++) printf("%s%" PRId64, c ? "," : "", dst[r * rows + c]);
            printf("]");
        }
        puts("]}");
        fflush(stdout);
        free(src);
        free(dst);
    }
    free(line);
    return 0;
}
