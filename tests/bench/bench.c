#include "bench.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_quantile(double *values, int count, double share)
{
    qsort(values, (size_t)count, sizeof *values, by_size);
    int place = (int)(share * count);
    return values[place < count ? place : count - 1];
}

double bench_median(double *values, int count)
{
    return bench_quantile(values, count, 0.5);
}

static void finish_line(const char *format, va_list values)
{
    vprintf(format, values);
    putchar('\n');
    fflush(stdout);
}

void bench_heading(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    putchar('\n');
    finish_line(format, values);
    va_end(values);
}

void bench_row(const char *label, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    printf("  %-42s ", label);
    finish_line(format, values);
    va_end(values);
}

const char *bench_spa(void)
{
    static char path[PATH_MAX];
    const char *data = getenv("CAMBER_TEST_DATA");
    snprintf(path, sizeof path, "%s/circuits/Spa.csv", data ? data : "");
    if (data && access(path, R_OK) == 0)
        return path;
    bench_row("Skipped", "this needs circuits/Spa.csv in CAMBER_TEST_DATA");
    return NULL;
}
