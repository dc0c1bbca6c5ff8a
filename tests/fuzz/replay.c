/* Stands in for libFuzzer in an ordinary build: gives a fuzz target each file named, once. */
#include "model/base/memory.h"
#include "tests/fuzz/target.h"

#include <stdio.h>

int main(int count, char **paths) {
    static uint8_t buffer[1 << 20];
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rbe");
        if (!file) {
            perror(paths[i]);
            return 1;
        }
        size_t length = fread(buffer, 1, sizeof buffer, file);
        fclose(file);
        printf("%s\n", paths[i]);
        fflush(stdout);
        /* A block of the exact size lets a sanitizer see a read past its end. */
        uint8_t *bytes = memory_copy(buffer, length, 1);
        LLVMFuzzerTestOneInput(bytes, length);
        free(bytes);
    }
    return count < 2;
}
