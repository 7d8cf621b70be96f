#include "formats/circuit_csv.h"

#include "formats/table.h"

#include <ctype.h>
#include <string.h>

static const double NARROWEST_ROAD = 1;

typedef enum { X, Y, RIGHT, LEFT, HALF_WIDTH, WIDTH, FIELD_COUNT } field;

static const char *const FIELD_NAMES[] = {"x_m",         "y_m",          "w_tr_right_m",
                                          "w_tr_left_m", "half_width_m", "width_m"};

typedef struct {
    int columns[FIELD_COUNT]; // -1 where there is none
    int first_row;
    const cb_table_row *header; // NULL if there is none
} layout;

// Whether the name, taken as words of letters, has one of the space-separated `words`.
static bool has_word(const char *name, const char *words)
{
    char word[24] = " ";
    size_t length = 1;
    for (const char *at = name;; at++) {
        unsigned char letter = (unsigned char)*at;
        bool hump = at > name && isupper(letter) && islower((unsigned char)at[-1]);
        if ((!isalpha(letter) || hump) && length > 1) {
            memcpy(word + length, " ", 2);
            if (strstr(words, word))
                return true;
            length = 1;
        }
        if (!letter)
            return false;
        if (isalpha(letter) && length + 2 < sizeof word)
            word[length++] = (char)tolower(letter);
    }
}

static field field_named(const char *name)
{
    static const char *const words[] = {
        [X] = " x xm east easting ", [Y] = " y ym north northing ", [RIGHT] = " right wtrrightm ",
        [LEFT] = " left wtrleftm ",  [HALF_WIDTH] = " halfwidth ",  [WIDTH] = " width ",
    };
    field found = X;
    while (found < FIELD_COUNT && !has_word(name, words[found]))
        found++;
    return found == WIDTH && has_word(name, " half ") ? HALF_WIDTH : found;
}

// Gives how many fields the row names, or 0 if it lacks x or y.
static int read_header(const cb_table *table, const cb_table_row *row, layout *found)
{
    *found = (layout){.first_row = (int)(row - table->rows.items) + 1, .header = row};
    for (field f = X; f < FIELD_COUNT; f++)
        found->columns[f] = -1;
    int count = 0;
    for (int column = 0; column < row->cell_count; column++) {
        field named = field_named(cb_table_cell(table, row, column));
        if (named != FIELD_COUNT && found->columns[named] < 0) {
            found->columns[named] = column;
            count++;
        }
    }
    return found->columns[X] >= 0 && found->columns[Y] >= 0 ? count : 0;
}

static int count_numbers(const cb_table *table, const cb_table_row *row, int first_column)
{
    int numbers = 0;
    double number = 0;
    for (int column = first_column; column < row->cell_count; column++)
        numbers += cb_table_number(table, cb_table_cell(table, row, column), &number);
    return numbers;
}

// A title or a comment can have a header's words in it. So the header is the row that names the
// most fields, and the last such, above the first run of points.
static bool find_header(const cb_table *table, layout *found)
{
    enum { RUN = 3 };
    int most = 0;
    int points = 0;
    for (int i = 0; i < table->rows.count && points < RUN; i++) {
        const cb_table_row *row = &table->rows.items[i];
        if (!row->comment)
            points = count_numbers(table, row, 0) >= 2 ? points + 1 : 0;
        layout candidate;
        int named = points == 0 ? read_header(table, row, &candidate) : 0;
        if (named > 0 && named >= most) {
            most = named;
            *found = candidate;
        }
    }
    return most > 0;
}

static bool looks_like_data(const cb_table *table, const cb_table_row *row)
{
    int filled = 0;
    for (int column = 0; column < row->cell_count; column++)
        filled += *cb_table_cell(table, row, column) != '\0';
    return !row->comment && filled >= 2 && 2 * count_numbers(table, row, 0) >= filled;
}

static bool fail_at(cb_error *error, const cb_table_row *row)
{
    error->line = row->line;
    return false;
}

static bool lay_out_by_position(const cb_table *table, layout *found, cb_error *error)
{
    CB_EACH(row, table->rows) {
        if (!looks_like_data(table, row))
            continue;
        int first = 0;
        while (!*cb_table_cell(table, row, first))
            first++;
        int count = row->cell_count - first;
        if (count == 3) {
            cb_fail(error, "the third column could be a width or a height: add a header such as "
                           "x_m,y_m,width_m");
            return fail_at(error, row);
        }
        *found = (layout){.first_row = (int)(row - table->rows.items)};
        for (field f = X; f < FIELD_COUNT; f++)
            found->columns[f] = f <= (count > 2 ? LEFT : Y) ? first + (int)f : -1;
        return true;
    }
    return cb_fail(error, "found no points: a circuit is rows of x_m,y_m,w_tr_right_m,w_tr_left_m");
}

// A row of units under the header. Any other unit is left to be refused as no number.
static bool gives_metres(const cb_table *table, const cb_table_row *row, int column)
{
    const char *cell = cb_table_cell(table, row, column);
    return has_word(cell, " m metre metres meter meters ") && !strpbrk(cell, "0123456789");
}

static bool check_header(const cb_table *table, const layout *found, cb_error *error)
{
    static const char OTHER_UNITS[] =
        " mm cm km ft feet inches yd yards mi miles deg degrees px pixels ";
    for (field f = X; f < FIELD_COUNT; f++) {
        int column = found->columns[f];
        const char *name = column < 0 ? "" : cb_table_cell(table, found->header, column);
        if (has_word(name, OTHER_UNITS))
            return cb_fail(error, "column %d is '%.40s', and must be in metres", column + 1, name);
    }
    return (found->columns[RIGHT] < 0) == (found->columns[LEFT] < 0) ||
           cb_fail(error, "the header has a width for one side only: it needs %s too",
                   FIELD_NAMES[found->columns[LEFT] < 0 ? LEFT : RIGHT]);
}

static bool find_layout(const cb_table *table, layout *found, cb_error *error)
{
    if (!find_header(table, found))
        return lay_out_by_position(table, found, error);
    if (found->first_row < table->rows.count &&
        gives_metres(table, found->header + 1, found->columns[X]))
        found->first_row++;
    return check_header(table, found, error) || fail_at(error, found->header);
}

// Numbers past the end of the header are ignored, unless they could be the widths, or what is left
// when decimal commas split each number in two.
static bool check_surplus(const cb_table *table, const cb_table_row *row, const layout *found,
                          cb_error *error)
{
    if (!found->header || count_numbers(table, row, found->header->cell_count) < 2)
        return true;
    bool split = true;
    for (int column = 0; column < row->cell_count; column++)
        split = split && !strpbrk(cb_table_cell(table, row, column), ".,");
    bool has_widths =
        found->columns[RIGHT] >= 0 || found->columns[HALF_WIDTH] >= 0 || found->columns[WIDTH] >= 0;
    if (has_widths && !split)
        return true;
    cb_fail(error, "row %d has %d cells, and the header in row %d has %d: name every column%s",
            row->line, row->cell_count, found->header->line, found->header->cell_count,
            split ? ", or if the commas are decimal, put semicolons between the numbers" : "");
    return fail_at(error, row);
}

static bool read_field(const cb_table *table, const cb_table_row *row, int column, field f,
                       double *number, cb_error *error)
{
    const char *cell = cb_table_cell(table, row, column);
    const char *problem = NULL;
    if (!cb_table_number(table, cell, number))
        problem = *cell ? "is not a number" : "is empty, and needs a number";
    else if (f >= RIGHT && (*number < 0 || *number > CB_WIDEST_HALF_ROAD))
        problem = "is not a width of 0 to 100 m";
    if (!problem)
        return true;
    cb_fail(error, "row %d, column %d (%s): '%.40s' %s", row->line, column + 1, FIELD_NAMES[f],
            cell, problem);
    return fail_at(error, row);
}

static bool read_point(const cb_table *table, const cb_table_row *row, const layout *found,
                       cb_centre_point *point, cb_error *error)
{
    double values[FIELD_COUNT] = {0, 0, -1, -1, -1, -1};
    for (field f = X; f < FIELD_COUNT; f++) {
        if (found->columns[f] >= 0 &&
            !read_field(table, row, found->columns[f], f, &values[f], error))
            return false;
    }
    if (values[RIGHT] < 0)
        values[RIGHT] = values[LEFT] =
            values[HALF_WIDTH] < 0 ? values[WIDTH] / 2 : values[HALF_WIDTH];
    *point = (cb_centre_point){values[X], values[Y], values[RIGHT], values[LEFT]};
    if (point->right < 0 || point->right + point->left >= NARROWEST_ROAD)
        return true;
    cb_fail(error, "row %d: the road is %g m wide here, and must be %g m or more", row->line,
            point->right + point->left, NARROWEST_ROAD);
    return fail_at(error, row);
}

bool cb_read_circuit_csv(const char *data, size_t size, cb_centre_line *line, cb_error *error)
{
    cb_table table = cb_read_table(data, size);
    layout found = {0};
    bool good = find_layout(&table, &found, error);
    for (int i = found.first_row; good && i < table.rows.count; i++) {
        const cb_table_row *row = &table.rows.items[i];
        layout repeated;
        if (row->comment || read_header(&table, row, &repeated) > 0)
            continue;
        cb_centre_point point = {0};
        good = check_surplus(&table, row, &found, error) &&
               read_point(&table, row, &found, &point, error);
        if (good)
            CB_PUSH(*line, point);
        if (line->count > CB_MOST_CIRCUIT_POINTS)
            good = cb_fail(error, "a circuit may have %d points at most", CB_MOST_CIRCUIT_POINTS);
    }
    cb_table_free(&table);
    return good;
}
