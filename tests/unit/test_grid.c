#include "base/grid.h"
#include "base/memory.h"
#include "base/random.h"
#include "unit.h"

static double between(int item, int field, double low, double high)
{
    return cb_lerp(low, high, (double)(cb_hash_cell(item, field, 0) >> 11) / 0x1p53);
}

static cb_bounds somewhere(int item, double spread, double widest)
{
    cb_vec centre = {between(item, 0, -spread, spread), between(item, 1, -spread, spread)};
    return cb_bounds_around(centre, widest * cb_pow(between(item, 2, 0, 1), 6));
}

TEST(a_search_gives_what_touches_once_on_any_size_of_map)
{
    enum { ITEMS = 400 };
    static const double SPREADS[] = {1, 100, 8000, 1e7};
    for (int size = 0; size < CB_COUNT(SPREADS); size++) {
        double spread = SPREADS[size];
        cb_bounds items[ITEMS];
        for (int i = 0; i < ITEMS; i++)
            items[i] = somewhere(i, spread, spread / 8);
        cb_grid *grid = cb_grid_create(items, ITEMS, 4);
        for (int query = 0; query < 300; query++) {
            cb_bounds area = somewhere(-query, 1.2 * spread, query % 2 ? spread / 3 : 0);
            int given[ITEMS] = {0};
            int last = ITEMS;
            cb_grid_search search = cb_grid_find(grid, area);
            for (int item = 0; cb_grid_next(&search, &item); last = item) {
                given[item]++;
                assert_true(query % 2 || item < last);
            }
            for (int i = 0; i < ITEMS; i++)
                assert_int_equal(given[i], cb_bounds_touch(items[i], area));
        }
        cb_grid_destroy(grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_gives_what_touches_once_on_any_size_of_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
