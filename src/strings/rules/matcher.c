#include "strings/rules/matcher.h"

#include "search/sort.h"
#include "strings/rules/grading.h"

enum { MOST_ROW_ENTRIES = 1 << 20, POLL_EVERY = 1 << 12 };

/* The rules below a node, and the bytes of their left sides that lead to it. */
typedef struct subtree {
    uint32_t begin, end, depth;
} subtree;

typedef struct compiler {
    run *run;
    const text *source;
    size_t count;
    bool both_ways;
    rule_set *set;
    matcher *matcher;
    breadth_rule *rules; /* sorted, and numbered as the moves are */
    subtree *subtrees;   /* one a node */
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
    bool both = compiler->both_ways;
    breadth_rule *rules = memory_alloc(compiler->run, 2 * compiler->count + 1, sizeof *rules);
    if (!rules) return false;
    size_t end = 1;
    const char *left = compiler->source->bytes;
    for (size_t i = 0; i < compiler->count; i++) {
        const char *right = next_string(left);
        if (strcmp(left, right) != 0) {
            if (both || way == FORWARD) rules[end++] = (breadth_rule){left, right};
            if (both || way == BACKWARD) rules[end++] = (breadth_rule){right, left};
        }
        left = next_string(right);
    }
    compiler->rules = rules;
    if (!sort_items(compiler->run, rules + 1, end - 1, sizeof *rules, by_sides, NULL)) return false;
    compiler->rule_end = 1;
    for (size_t i = 1; i < end; i++)
        if (i == 1 || by_sides(&rules[compiler->rule_end - 1], &rules[i], NULL) != 0)
            rules[compiler->rule_end++] = rules[i];
    return true;
}

static void find_period(const alphabet *alphabet, move *move) {
    bool grows = move->right_length > move->left_length;
    const char *longer = grows ? move->sides.right : move->sides.left;
    const char *shorter = grows ? move->sides.left : move->sides.right;
    size_t whole = strlen(longer), part = strlen(shorter), rest = whole - part;
    move->period_symbol = NO_SYMBOL;
    if (part >= whole || memcmp(longer, shorter, part) != 0 || strcmp(longer + rest, shorter) != 0)
        return;
    size_t bytes = 1;
    while (rest % bytes || memcmp(longer + part, longer + part + bytes, rest - bytes) != 0) bytes++;
    const char *word = longer + whole - bytes;
    move->period = (uint32_t)text_letters(word);
    move->period_symbol = alphabet_symbol(alphabet, text_read(&word));
}

static bool pack_right(compiler *compiler, const char *right, move *move, size_t kind) {
    const packing *packing = &compiler->set->packings[kind];
    list *rights = &compiler->matcher->rights;
    if (!list_reserve(compiler->run, rights, packed_words(packing, move->right_length)))
        return false;
    key_writer writer = {.out = rights->items + rights->count};
    while (*right)
        writer_put(packing, &writer, alphabet_symbol(&compiler->set->alphabet, text_read(&right)),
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
    matcher->move_count = compiler->rule_end - 1;
    size_t nodes = 1;
    for (uint32_t i = 1; i < compiler->rule_end; i++) {
        breadth_rule rule = compiler->rules[i];
        move *move = &matcher->moves[i];
        move->left_length = (uint32_t)text_letters(rule.left);
        move->right_length = (uint32_t)text_letters(rule.right);
        move->sides = rule;
        find_period(&compiler->set->alphabet, move);
        matcher->periodic |= move->period > 0;
        compiler->set->keeps_length &= move->left_length == move->right_length;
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
 * in the subtree; returns where they end. */
static uint32_t attach_moves(compiler *compiler, uint32_t number) {
    matcher *matcher = compiler->matcher;
    node *node = &matcher->nodes[number];
    subtree subtree = compiler->subtrees[number];
    node->first_move = matcher->nodes[node->fallback].first_move;
    node->move_count = matcher->nodes[node->fallback].move_count;
    for (; subtree.begin < subtree.end && !compiler->rules[subtree.begin].left[subtree.depth];
         subtree.begin++) {
        matcher->moves[subtree.begin].next = node->first_move;
        node->first_move = subtree.begin;
        node->move_count++;
    }
    return subtree.begin;
}

static void add_children(compiler *compiler, uint32_t parent, uint32_t first_rule) {
    matcher *matcher = compiler->matcher;
    node *nodes = matcher->nodes;
    subtree subtree = compiler->subtrees[parent];
    nodes[parent].first_child = compiler->node_count;
    for (uint32_t i = first_rule, last = NO_SYMBOL; i < subtree.end; i++) {
        const char *left = compiler->rules[i].left, *cursor = left + subtree.depth;
        uint32_t symbol = alphabet_symbol(&compiler->set->alphabet, text_read(&cursor));
        if (symbol != last) {
            uint32_t child = compiler->node_count++;
            nodes[child].symbol = last = symbol;
            nodes[child].fallback =
                parent ? matcher_step(matcher, nodes[parent].fallback, symbol) : 0;
            nodes[parent].child_count++;
            compiler->subtrees[child] = (struct subtree){i, i, (uint32_t)(cursor - left)};
        }
        compiler->subtrees[compiler->node_count - 1].end++;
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
    matcher->row_shift = compiler->set->packings[SEPARATED].bits;
    size_t most_rows = (size_t)(MOST_ROW_ENTRIES >> matcher->row_shift) + 1;
    matcher->row_count = (uint32_t)(most_nodes < most_rows ? most_nodes : most_rows);
    matcher->rows =
        memory_zeroed(compiler->run, matcher->row_count, sizeof(uint32_t) << matcher->row_shift);
    matcher->nodes = memory_zeroed(compiler->run, most_nodes, sizeof(node));
    compiler->subtrees = memory_alloc(compiler->run, most_nodes, sizeof(subtree));
    if (!matcher->rows || !matcher->nodes || !compiler->subtrees) return false;
    compiler->subtrees[0] = (subtree){1, compiler->rule_end, 0};
    compiler->node_count = 1;
    for (uint32_t number = 0; number < compiler->node_count; number++) {
        add_children(compiler, number, attach_moves(compiler, number));
        if (number < matcher->row_count) fill_row(matcher, number);
        if (!run_poll_every(compiler->run, number, POLL_EVERY)) return false;
    }
    return true;
}

static bool compile_matcher(compiler compiler, direction way) {
    run *run = compiler.run;
    compiler.matcher = &compiler.set->matchers[way];
    size_t most_nodes = list_rules(&compiler, way) ? make_moves(&compiler) : 0;
    bool compiled = most_nodes && make_nodes(&compiler, most_nodes);
    memory_free(run, compiler.rules);
    memory_free(run, compiler.subtrees);
    return compiled;
}

rule_set *rules_compile(run *run, const text *source, size_t count, bool both_ways) {
    rule_set *set = memory_alloc(run, 1, sizeof *set);
    if (!set) return NULL;
    *set = (rule_set){.keeps_length = true};
    const compiler compiler = {run, source, count, both_ways, .set = set};
    if (alphabet_build(run, &set->alphabet, source, NULL)) {
        set->graded = !both_ways && rules_are_graded(source, &set->alphabet);
        set->packings[PLAIN] = packing_for(set->alphabet.count);
        set->packings[SEPARATED] = packing_for(set->alphabet.count + 1);
        if (compile_matcher(compiler, FORWARD) && compile_matcher(compiler, BACKWARD)) return set;
    }
    rules_free(run, set);
    return NULL;
}

void rules_free(run *run, rule_set *rules) {
    if (!rules) return;
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        matcher *matcher = &rules->matchers[way];
        memory_free(run, matcher->moves);
        memory_free(run, matcher->nodes);
        memory_free(run, matcher->rows);
        memory_free(run, matcher->rights.items);
    }
    memory_free(run, rules->alphabet.letters);
    memory_free(run, rules);
}
