#include "sim/aabb_tree.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

struct aabb_node {
    struct aabb box;
    uint32_t parent; /* or the next unused node */
    uint32_t height; /* 0 for a leaf */
    union {
        uint32_t children[2];
        uint32_t item;
    };
};

struct aabb aabb_around(struct vector low, struct vector high, double margin)
{
    margin += (max(vector_extent(low), vector_extent(high)) + margin) * 0x1p-22;
    return (struct aabb){(float)(low.x - margin), (float)(low.y - margin), (float)(high.x + margin),
                         (float)(high.y + margin)};
}

static struct aabb joined(struct aabb a, struct aabb b)
{
    return (struct aabb){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                         a.right > b.right ? a.right : b.right,
                         a.bottom > b.bottom ? a.bottom : b.bottom};
}

static float half_perimeter(struct aabb box)
{
    return (box.right - box.left) + (box.bottom - box.top);
}

static bool overlap(const struct aabb *a, const struct aabb *b)
{
    return max((double)(a->left - b->right), (double)(b->left - a->right)) <= 0 &&
           max((double)(a->top - b->bottom), (double)(b->top - a->bottom)) <= 0;
}

void aabb_tree_free(struct aabb_tree *tree)
{
    free(tree->nodes);
}

void aabb_tree_copy(struct aabb_tree *copy, const struct aabb_tree *tree, size_t *bytes)
{
    *copy = *tree;
    copy->nodes = MEMORY_COPY(tree->nodes, tree->count, bytes);
    copy->capacity = tree->count;
}

static uint32_t claim_node(struct aabb_tree *tree)
{
    const uint32_t node = tree->unused;
    if (node != 0) {
        tree->unused = tree->nodes[node].parent;
        return node;
    }
    tree->count += tree->count == 0 ? 2 : 1;
    tree->nodes = memory_reserve(tree->nodes, &tree->capacity, tree->count, sizeof *tree->nodes);
    return (uint32_t)tree->count - 1;
}

static void release_node(struct aabb_tree *tree, uint32_t node)
{
    tree->nodes[node].parent = tree->unused;
    tree->unused = node;
}

static void set_children(struct aabb_node *nodes, uint32_t node, uint32_t first, uint32_t second)
{
    struct aabb_node *a = &nodes[first], *b = &nodes[second];
    nodes[node].children[0] = first;
    nodes[node].children[1] = second;
    nodes[node].box = joined(a->box, b->box);
    nodes[node].height = 1 + (a->height > b->height ? a->height : b->height);
    a->parent = b->parent = node;
}

static void take_place(struct aabb_tree *tree, uint32_t node, uint32_t former)
{
    const uint32_t parent = tree->nodes[former].parent;
    uint32_t *children = tree->nodes[parent].children;
    *(parent == 0 ? &tree->root : &children[children[1] == former]) = node;
    tree->nodes[node].parent = parent;
}

/* Children have no order, so one kind of rotation serves: the tallest grandchild moves up. */
static void rebalance(struct aabb_node *nodes, uint32_t node)
{
    const uint32_t *pair = nodes[node].children;
    const bool second_is_taller = nodes[pair[1]].height > nodes[pair[0]].height;
    const uint32_t tall = pair[second_is_taller];
    uint32_t other = pair[!second_is_taller];
    if (nodes[tall].height > nodes[other].height + 1) {
        const uint32_t a = nodes[tall].children[0], b = nodes[tall].children[1];
        const bool a_stays = nodes[a].height != nodes[b].height
                                 ? nodes[a].height < nodes[b].height
                                 : half_perimeter(joined(nodes[a].box, nodes[other].box)) <
                                       half_perimeter(joined(nodes[b].box, nodes[other].box));
        set_children(nodes, tall, a_stays ? a : b, other);
        other = a_stays ? b : a;
    }
    set_children(nodes, node, tall, other);
}

static void refit_from(struct aabb_tree *tree, uint32_t node)
{
    for (; node != 0; node = tree->nodes[node].parent)
        rebalance(tree->nodes, node);
}

/* Goes down to the child that the box enlarges least, with a little favour for a small one. */
static uint32_t choose_sibling(const struct aabb_tree *tree, struct aabb box)
{
    uint32_t node = tree->root;
    while (tree->nodes[node].height > 0) {
        const uint32_t *children = tree->nodes[node].children;
        float costs[2];
        for (size_t i = 0; i < COUNT_OF(costs); i++) {
            const struct aabb child = tree->nodes[children[i]].box;
            costs[i] = half_perimeter(joined(child, box)) - 0.875F * half_perimeter(child);
        }
        node = children[costs[1] < costs[0]];
    }
    return node;
}

uint32_t aabb_tree_add(struct aabb_tree *tree, struct aabb box, uint32_t item)
{
    const uint32_t leaf = claim_node(tree);
    tree->nodes[leaf] = (struct aabb_node){.box = box, .item = item};
    if (tree->root == 0) {
        tree->root = leaf;
        return leaf;
    }
    const uint32_t sibling = choose_sibling(tree, box), parent = claim_node(tree);
    take_place(tree, parent, sibling);
    set_children(tree->nodes, parent, sibling, leaf);
    refit_from(tree, parent);
    return leaf;
}

void aabb_tree_remove(struct aabb_tree *tree, uint32_t leaf)
{
    const uint32_t parent = tree->nodes[leaf].parent;
    release_node(tree, leaf);
    if (parent == 0) {
        tree->root = 0;
        return;
    }
    const uint32_t *children = tree->nodes[parent].children;
    const uint32_t sibling = children[children[0] == leaf];
    take_place(tree, sibling, parent);
    release_node(tree, parent);
    refit_from(tree, tree->nodes[sibling].parent);
}

void aabb_tree_set_item(struct aabb_tree *tree, uint32_t leaf, uint32_t item)
{
    tree->nodes[leaf].item = item;
}

void aabb_query_start(struct aabb_query *query, const struct aabb_tree *tree, struct aabb box)
{
    query->tree = tree;
    query->box = box;
    query->stack[0] = tree->root;
    query->depth = tree->root != 0 && overlap(&tree->nodes[tree->root].box, &box);
}

bool aabb_query_next(struct aabb_query *query, uint32_t *item)
{
    const struct aabb_node *nodes = query->tree->nodes;
    for (size_t depth = query->depth; depth > 0;) {
        const struct aabb_node *node = &nodes[query->stack[--depth]];
        if (node->height == 0) {
            query->depth = depth;
            *item = node->item;
            return true;
        }
        assert(depth + 2 <= AABB_TREE_MAX_HEIGHT);
        for (size_t i = 0; i < COUNT_OF(node->children); i++) {
            query->stack[depth] = node->children[i];
            depth += overlap(&nodes[node->children[i]].box, &query->box);
        }
    }
    query->depth = 0;
    return false;
}
