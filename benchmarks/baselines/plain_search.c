/* The solver's baseline and test oracle: an exact, memoized depth-first search over
 * (tableau, draw count, waste rank, streak). Only benchmarks/solver.py uses it.
 *
 *   cc -O2 -o plain_search plain_search.c
 *   plain_search [nowrap] [score] [voluntary] < deals
 *
 * Input: one deal per line, as 52 upper-case card names separated by single spaces. Output, one line per deal:
 *   winnable  fewest_draws  best_winning_score  needs_a_draw_while_a_card_plays
 * with -1 for a value that is undefined or was not requested. CPU time per deal goes to stderr.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SLOTS = 28, DRAWS = 23, MAX_TABLEAUS = 30000, LOST = -9999 };
static const int LEFT_COVER[18] = {3, 5, 7, 9, 10, 12, 13, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25, 26};
static uint32_t masks[MAX_TABLEAUS];
static int tableaus, degree[MAX_TABLEAUS], slot_of[MAX_TABLEAUS][10], next_of[MAX_TABLEAUS][10];
static int rank[52], wrap = 1;
static uint16_t *index_of;
static int8_t draws_memo[MAX_TABLEAUS][24][13], greedy_memo[MAX_TABLEAUS][24][13];
static int16_t score_memo[MAX_TABLEAUS][24][13][SLOTS];
static uint32_t score_known[MAX_TABLEAUS][24][13];

static int tableau(uint32_t mask) {
    if (index_of[mask]) return index_of[mask] - 1;
    int t = tableaus++;
    index_of[mask] = t + 1;
    masks[t] = mask;
    for (int s = 0; s < SLOTS; s++)
        if (mask >> s & 1 && (s >= 18 || !(mask >> LEFT_COVER[s] & 3))) {
            int child = tableau(mask ^ 1u << s);
            slot_of[t][degree[t]] = s;
            next_of[t][degree[t]++] = child;
        }
    return t;
}

static int fits(int a, int b) { int d = abs(a - b); return d == 1 || (wrap && d == 12); }

/* Minimum total draws of a win, or 99 if there is none. With `forced`, a draw is legal only when no card is playable. */
static int fewest(int t, int drawn, int waste, int forced) {
    if (!masks[t]) return drawn;
    int8_t *memo = forced ? &greedy_memo[t][drawn][waste] : &draws_memo[t][drawn][waste];
    if (*memo >= 0) return *memo;
    int best = 99, plays = 0;
    for (int i = 0; i < degree[t]; i++)
        if (fits(rank[slot_of[t][i]], waste)) {
            int v = fewest(next_of[t][i], drawn, rank[slot_of[t][i]], forced);
            plays = 1;
            if (v < best) best = v;
        }
    if (drawn < DRAWS && !(forced && plays)) {
        int v = fewest(t, drawn + 1, rank[29 + drawn], forced);
        if (v < best) best = v;
    }
    return *memo = best;
}

/* Maximum future streak points of a win, or LOST if there is none. */
static int richest(int t, int drawn, int waste, int streak) {
    if (!masks[t]) return 0;
    if (draws_memo[t][drawn][waste] == 99) return LOST;
    if (score_known[t][drawn][waste] >> streak & 1) return score_memo[t][drawn][waste][streak];
    int best = LOST;
    for (int i = 0; i < degree[t]; i++)
        if (fits(rank[slot_of[t][i]], waste)) {
            int v = richest(next_of[t][i], drawn, rank[slot_of[t][i]], streak + 1);
            if (v != LOST && v + streak + 1 > best) best = v + streak + 1;
        }
    if (drawn < DRAWS) {
        int v = richest(t, drawn + 1, rank[29 + drawn], 0);
        if (v > best) best = v;
    }
    score_known[t][drawn][waste] |= 1u << streak;
    return score_memo[t][drawn][waste][streak] = best;
}

int main(int argc, char **argv) {
    static const char RANKS[] = "A23456789TJQK";
    int score = 0, voluntary = 0, deals = 0;
    for (int i = 1; i < argc; i++) {
        if (!strcmp(argv[i], "nowrap")) wrap = 0;
        if (!strcmp(argv[i], "score")) score = 1;
        if (!strcmp(argv[i], "voluntary")) voluntary = 1;
    }
    index_of = calloc(1u << SLOTS, sizeof *index_of);
    tableau((1u << SLOTS) - 1);
    /* Touch the tables first, so that page faults are not timed. */
    memset(draws_memo, -1, sizeof draws_memo);
    if (score) memset(score_memo, -1, sizeof score_memo);
    clock_t start = clock();
    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        if (line[0] == '#' || strlen(line) < 155) continue;
        deals++;
        for (int i = 0; i < 52; i++) rank[i] = strchr(RANKS, line[3 * i]) - RANKS;
        memset(draws_memo, -1, tableaus * sizeof draws_memo[0]);
        int draws = fewest(0, 0, rank[28], 0), best = -1;
        if (draws == 99) { puts("0 -1 -1 -1"); continue; }
        if (voluntary) memset(greedy_memo, -1, tableaus * sizeof greedy_memo[0]);
        if (score) {
            memset(score_known, 0, tableaus * sizeof score_known[0]);
            best = richest(0, 0, rank[28], 0) + 15 + 15 + 30 + 50;
        }
        printf("1 %d %d %d\n", draws, best, voluntary ? fewest(0, 0, rank[28], 1) == 99 : -1);
    }
    fprintf(stderr, "%.3f ms a deal\n", 1000.0 * (clock() - start) / CLOCKS_PER_SEC / deals);
}
