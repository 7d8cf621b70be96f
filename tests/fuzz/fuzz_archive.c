// Zips, and the paths in them. What has been cleaned must be accepted as it is.
#include "files/archive.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cb_bytes zip = {0}, clean = {0}, again = {0};
    cb_error error;
    cb_bytes_write(&zip, data, size);
    if (cb_clean_archive(&zip, &clean, &error) && clean.size > 0 &&
        !cb_clean_archive(&clean, &again, &error))
        abort();
    cb_bytes_free(&zip);
    cb_bytes_free(&clean);
    cb_bytes_free(&again);
    return 0;
}
