// A build tool: writes a C file that holds other files, as a list of cb_embedded.
//
//     embed OUTPUT.c SYMBOL [NAME PATH]...
#include <stdbool.h>
#include <stdio.h>

static bool write_bytes(FILE *out, int index, const char *path)
{
    FILE *in = fopen(path, "rb");
    if (!in) {
        perror(path);
        return false;
    }
    fprintf(out, "static const char file%d[] = \"", index);
    for (long count = 1;; count++) {
        int byte = fgetc(in);
        if (byte == EOF)
            break;
        fprintf(out, "\\%o%s", (unsigned)byte, count % 32 ? "" : "\"\n\"");
    }
    fputs("\";\n", out);
    fclose(in);
    return true;
}

int main(int argc, char **argv)
{
    FILE *out = argc >= 3 ? fopen(argv[1], "w") : NULL;
    if (!out) {
        fputs("usage: embed OUTPUT.c SYMBOL [NAME PATH]...\n", stderr);
        return 2;
    }
    bool good = true;
    fputs("#include \"base/embedded.h\"\n", out);
    for (int i = 3; i + 1 < argc; i += 2)
        good = good && write_bytes(out, i, argv[i + 1]);
    fprintf(out, "const cb_embedded %s[] = {\n", argv[2]);
    for (int i = 3; i + 1 < argc; i += 2)
        fprintf(out, "    {\"%s\", file%d, sizeof file%d - 1},\n", argv[i], i, i);
    fputs("    {0},\n};\n", out);
    return fclose(out) == 0 && good ? 0 : 1;
}
