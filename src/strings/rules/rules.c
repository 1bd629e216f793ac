#include "strings/rules/rules.h"

#include "search/sort.h"

enum { MOST_ROW_ENTRIES = 1 << 20, POLL_EVERY = 1 << 12 };

/* The rules below a node, and the bytes of their left sides that lead to it. */
typedef struct range {
    uint32_t begin, end, depth;
} range;

typedef struct compiler {
    run *run;
    const string_space *space;
    matcher *matcher;
    breadth_rule *rules; /* sorted, and numbered as the moves are */
    range *ranges;       /* one a node */
    uint32_t rule_end, node_count;
} compiler;

uint32_t matcher_step_slowly(const matcher *matcher, uint32_t node, uint32_t symbol) {
    for (; node >= matcher->row_count; node = matcher->nodes[node].fallback) {
        uint32_t low = matcher->nodes[node].first_child;
        uint32_t high = low + matcher->nodes[node].child_count;
        while (low < high) {
            uint32_t middle = low + (high - low) / 2;
            if (matcher->nodes[middle].symbol == symbol) return middle;
            if (matcher->nodes[middle].symbol < symbol)
                low = middle + 1;
            else
                high = middle;
        }
    }
    return matcher->rows[node << matcher->row_shift | symbol];
}

static int by_sides(const void *a, const void *b, void *unused) {
    (void)unused;
    const breadth_rule *first = a, *second = b;
    int order = strcmp(first->left, second->left);
    return order ? order : strcmp(first->right, second->right);
}

/* Leaves out repeats, and rules that change nothing. */
static bool list_rules(compiler *compiler, direction way) {
    const string_space *space = compiler->space;
    bool both = space->flags & BREADTH_RULES_BOTH_WAYS;
    breadth_rule *rules = memory_alloc(compiler->run, 2 * space->count + 1, sizeof *rules);
    if (!rules) return false;
    size_t end = 1;
    const char *left = space->source.bytes;
    for (size_t i = 0; i < space->count; i++) {
        const char *right = left + strlen(left) + 1;
        if (strcmp(left, right) != 0) {
            if (both || way == FORWARD) rules[end++] = (breadth_rule){left, right};
            if (both || way == BACKWARD) rules[end++] = (breadth_rule){right, left};
        }
        left = right + strlen(right) + 1;
    }
    compiler->rules = rules;
    if (!sort_items(compiler->run, rules + 1, end - 1, sizeof *rules, by_sides, NULL)) return false;
    compiler->rule_end = 1;
    for (size_t i = 1; i < end; i++)
        if (i == 1 || by_sides(&rules[compiler->rule_end - 1], &rules[i], NULL) != 0)
            rules[compiler->rule_end++] = rules[i];
    return true;
}

static uint32_t run_symbol_of(const alphabet *alphabet, breadth_rule rule) {
    const char *first = *rule.left ? rule.left : rule.right;
    uint32_t letter = text_read(&first);
    while (*rule.left)
        if (text_read(&rule.left) != letter) return NO_SYMBOL;
    while (*rule.right)
        if (text_read(&rule.right) != letter) return NO_SYMBOL;
    return alphabet_symbol(alphabet, letter);
}

static bool pack_right(compiler *compiler, const char *right, move *move, size_t kind) {
    const packing *packing = &compiler->space->rules->packings[kind];
    list *rights = &compiler->matcher->rights;
    if (!list_reserve(compiler->run, rights, packed_words(packing, move->right_length)))
        return false;
    key_writer writer = {.out = rights->items + rights->count};
    while (*right)
        writer_put(packing, &writer, alphabet_symbol(&compiler->space->alphabet, text_read(&right)),
                   packing->bits);
    move->short_right[kind] = writer.word;
    move->right[kind] = rights->count;
    rights->count = (size_t)(writer_end(&writer) - rights->items);
    return true;
}

/* Returns the most nodes that the moves can need, or 0 on failure. */
static size_t make_moves(compiler *compiler) {
    matcher *matcher = compiler->matcher;
    matcher->moves = memory_zeroed(compiler->run, compiler->rule_end, sizeof(move));
    if (!matcher->moves) return 0;
    size_t nodes = 1;
    for (uint32_t i = 1; i < compiler->rule_end; i++) {
        breadth_rule rule = compiler->rules[i];
        move *move = &matcher->moves[i];
        move->left_length = (uint32_t)text_letters(rule.left);
        move->right_length = (uint32_t)text_letters(rule.right);
        move->run_symbol = run_symbol_of(&compiler->space->alphabet, rule);
        if (!pack_right(compiler, rule.right, move, PLAIN) ||
            !pack_right(compiler, rule.right, move, SEPARATED) ||
            !run_poll_every(compiler->run, i, POLL_EVERY))
            return 0;
        if (move->left_length > matcher->longest_left) matcher->longest_left = move->left_length;
        nodes += move->left_length;
    }
    return nodes;
}

/* Chains the moves whose left side ends at the node before those of its fallback. They sort first
 * in the range; returns where they end. */
static uint32_t attach_moves(compiler *compiler, uint32_t number) {
    matcher *matcher = compiler->matcher;
    node *node = &matcher->nodes[number];
    range range = compiler->ranges[number];
    node->first_move = matcher->nodes[node->fallback].first_move;
    node->move_count = matcher->nodes[node->fallback].move_count;
    for (; range.begin < range.end && !compiler->rules[range.begin].left[range.depth];
         range.begin++) {
        matcher->moves[range.begin].next = node->first_move;
        node->first_move = range.begin;
        node->move_count++;
    }
    return range.begin;
}

static void add_children(compiler *compiler, uint32_t parent, uint32_t first_rule) {
    matcher *matcher = compiler->matcher;
    node *nodes = matcher->nodes;
    range range = compiler->ranges[parent];
    nodes[parent].first_child = compiler->node_count;
    for (uint32_t i = first_rule, last = NO_SYMBOL; i < range.end; i++) {
        const char *left = compiler->rules[i].left, *cursor = left + range.depth;
        uint32_t symbol = alphabet_symbol(&compiler->space->alphabet, text_read(&cursor));
        if (symbol != last) {
            uint32_t child = compiler->node_count++;
            nodes[child].symbol = last = symbol;
            nodes[child].fallback =
                parent ? matcher_step(matcher, nodes[parent].fallback, symbol) : 0;
            nodes[parent].child_count++;
            compiler->ranges[child] = (struct range){i, i, (uint32_t)(cursor - left)};
        }
        compiler->ranges[compiler->node_count - 1].end++;
    }
}

static void fill_row(matcher *matcher, uint32_t number) {
    const node *node = &matcher->nodes[number];
    uint32_t *row = matcher->rows + (number << matcher->row_shift);
    if (number)
        memcpy(row, matcher->rows + (node->fallback << matcher->row_shift),
               sizeof *row << matcher->row_shift);
    for (uint32_t i = 0; i < node->child_count; i++)
        row[matcher->nodes[node->first_child + i].symbol] = node->first_child + i;
}

/* Breadth first, so that a node's fallback is always complete before it. */
static bool make_nodes(compiler *compiler, size_t most_nodes) {
    matcher *matcher = compiler->matcher;
    matcher->row_shift = compiler->space->rules->packings[SEPARATED].bits;
    size_t most_rows = (size_t)(MOST_ROW_ENTRIES >> matcher->row_shift) + 1;
    matcher->row_count = (uint32_t)(most_nodes < most_rows ? most_nodes : most_rows);
    matcher->rows =
        memory_zeroed(compiler->run, matcher->row_count, sizeof(uint32_t) << matcher->row_shift);
    matcher->nodes = memory_zeroed(compiler->run, most_nodes, sizeof(node));
    compiler->ranges = memory_alloc(compiler->run, most_nodes, sizeof(range));
    if (!matcher->rows || !matcher->nodes || !compiler->ranges) return false;
    compiler->ranges[0] = (range){1, compiler->rule_end, 0};
    compiler->node_count = 1;
    for (uint32_t number = 0; number < compiler->node_count; number++) {
        add_children(compiler, number, attach_moves(compiler, number));
        if (number < matcher->row_count) fill_row(matcher, number);
        if (!run_poll_every(compiler->run, number, POLL_EVERY)) return false;
    }
    return true;
}

static bool compile_matcher(run *run, string_space *space, direction way) {
    compiler compiler = {.run = run, .space = space, .matcher = &space->rules->matchers[way]};
    size_t most_nodes = list_rules(&compiler, way) ? make_moves(&compiler) : 0;
    bool compiled = most_nodes && make_nodes(&compiler, most_nodes);
    memory_free(run, compiler.rules);
    memory_free(run, compiler.ranges);
    return compiled;
}

bool rules_compile(run *run, string_space *space) {
    space->rules = memory_zeroed(run, 1, sizeof *space->rules);
    if (!space->rules) return false;
    space->rules->packings[PLAIN] = packing_for(space->alphabet.count);
    space->rules->packings[SEPARATED] = packing_for(space->alphabet.count + 1);
    return compile_matcher(run, space, FORWARD) && compile_matcher(run, space, BACKWARD);
}

void rules_free(rule_set *rules) {
    if (!rules) return;
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        matcher *matcher = &rules->matchers[way];
        memory_free(NULL, matcher->moves);
        memory_free(NULL, matcher->nodes);
        memory_free(NULL, matcher->rows);
        memory_free(NULL, matcher->rights.items);
    }
    memory_free(NULL, rules);
}
