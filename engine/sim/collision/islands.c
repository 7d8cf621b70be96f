#include "sim/collision/islands.h"

#include <string.h>

// A row's layer is the length of the longest chain of rows that it must follow, up to the last.
enum { LAYERS = 8 };

typedef struct cb_node {
    int parent;
    int layer; // of its next row
} node;

// Union-find, halving each path as it is walked.
static int root_of(node *nodes, int mover)
{
    while (nodes[mover].parent != mover) {
        nodes[mover].parent = nodes[nodes[mover].parent].parent;
        mover = nodes[mover].parent;
    }
    return mover;
}

static int first_mover(const cb_constraint *row)
{
    return row->first == CB_FIXED ? row->second : row->first;
}

static void link_movers(node *nodes, const cb_rows *rows)
{
    CB_EACH(row, *rows) {
        nodes[first_mover(row)] = (node){first_mover(row), 0};
        nodes[row->second] = (node){row->second, 0};
    }
    CB_EACH(row, *rows) {
        int first = root_of(nodes, first_mover(row));
        int second = root_of(nodes, row->second);
        nodes[cb_maxi(first, second)].parent = cb_mini(first, second);
    }
}

// A counting sort, by part and then by layer.
void cb_find_islands(cb_islands *islands, const cb_rows *rows, int mover_count)
{
    int key_count = cb_parts_for(mover_count) * LAYERS;
    CB_RESIZE(islands->nodes, mover_count);
    CB_RESIZE(islands->members, rows->count);
    CB_RESIZE(islands->keys, rows->count);
    CB_RESIZE(islands->starts, key_count + 1);
    node *nodes = islands->nodes.items;
    int *starts = islands->starts.items;
    link_movers(nodes, rows);

    memset(starts, 0, (size_t)(key_count + 1) * sizeof *starts);
    for (int i = 0; i < rows->count; i++) {
        node *first = &nodes[first_mover(&rows->items[i])];
        node *second = &nodes[rows->items[i].second];
        int layer = cb_maxi(first->layer, second->layer);
        first->layer = second->layer = cb_mini(layer + 1, LAYERS - 1);
        second->parent = root_of(nodes, rows->items[i].second);
        islands->keys.items[i] = second->parent / CB_MOVERS_A_PART * LAYERS + layer;
        starts[islands->keys.items[i]]++;
    }
    for (int key = 1; key <= key_count; key++)
        starts[key] += starts[key - 1];
    for (int i = rows->count - 1; i >= 0; i--)
        islands->members.items[--starts[islands->keys.items[i]]] =
            (cb_member){i, nodes[rows->items[i].second].parent};
}

cb_span cb_members_of(const cb_islands *islands, int part)
{
    const int *starts = islands->starts.items + (ptrdiff_t)part * LAYERS;
    return (cb_span){starts[0], starts[LAYERS]};
}

void cb_islands_free(cb_islands *islands)
{
    free(islands->members.items);
    free(islands->starts.items);
    free(islands->keys.items);
    free(islands->nodes.items);
}
