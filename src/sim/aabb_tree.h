/*
 * A dynamic tree of axis-aligned boxes, kept balanced as an AVL tree is. Adding, removing and
 * finding an item cost the logarithm of their number, whatever their sizes.
 */
#ifndef SIM_AABB_TREE_H
#define SIM_AABB_TREE_H

#include "sim/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { AABB_TREE_MAX_HEIGHT = 64 };

struct aabb {
    float left, top, right, bottom;
};

/* Starts zeroed. Node 0 stands for none. */
struct aabb_tree {
    struct aabb_node *nodes;
    size_t count, capacity;
    uint32_t root, unused;
};

struct aabb_query {
    const struct aabb_tree *tree;
    struct aabb box;
    size_t depth;
    uint32_t stack[AABB_TREE_MAX_HEIGHT];
};

/* Holds all that is within `margin` of the box between two corners, despite rounding. */
struct aabb aabb_around(struct vector low, struct vector high, double margin);

void aabb_tree_free(struct aabb_tree *tree);
void aabb_tree_copy(struct aabb_tree *copy, const struct aabb_tree *tree, size_t *bytes);

/* Returns the item's leaf, which stays the same until it is removed. */
uint32_t aabb_tree_add(struct aabb_tree *tree, struct aabb box, uint32_t item);
void aabb_tree_remove(struct aabb_tree *tree, uint32_t leaf);
void aabb_tree_set_item(struct aabb_tree *tree, uint32_t leaf, uint32_t item);

/* Gives each item whose box overlaps `box`, and then false. The tree must not change meanwhile. */
void aabb_query_start(struct aabb_query *query, const struct aabb_tree *tree, struct aabb box);
bool aabb_query_next(struct aabb_query *query, uint32_t *item);

#endif
