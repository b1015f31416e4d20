/* The queue between the speaker's two threads. Worth running under ThreadSanitizer. */
#include "audio/ring.h"
#include "tests/support/suite.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>

enum { CLICKS_BETWEEN_THREADS = 50000 };

static struct click numbered(int number)
{
    return (struct click){(float)number, (float)(number + 1), (float)(number + 2), TIMBRE_CLICK};
}

static bool is_numbered(const struct click *click, int number)
{
    const struct click expected = numbered(number);
    return click->pitch_hz == expected.pitch_hz && click->left == expected.left &&
           click->right == expected.right;
}

static void fill_and_drain(struct ring *ring)
{
    struct click click;
    ck_assert(!ring_pop(ring, &click));
    for (int i = 0; i <= RING_CAPACITY; i++) {
        click = numbered(i);
        ck_assert(ring_push(ring, &click) == (i < RING_CAPACITY));
    }
    for (int i = 0; i < RING_CAPACITY; i++)
        ck_assert(ring_pop(ring, &click) && is_numbered(&click, i));
    ck_assert(!ring_pop(ring, &click));
}

START_TEST(a_full_ring_refuses_and_keeps_its_order)
{
    static struct ring ring;
    fill_and_drain(&ring);
}
END_TEST

START_TEST(the_totals_may_wrap)
{
    static struct ring ring = {.pushed = UINT_MAX - 5, .popped = UINT_MAX - 5};
    fill_and_drain(&ring);
}
END_TEST

static void *produce(void *ring)
{
    for (int i = 0; i < CLICKS_BETWEEN_THREADS; i++) {
        const struct click click = numbered(i);
        while (!ring_push(ring, &click))
            sched_yield();
    }
    return NULL;
}

START_TEST(clicks_cross_threads_whole_and_in_order)
{
    static struct ring ring;
    pthread_t producer;
    ck_assert_int_eq(pthread_create(&producer, NULL, produce, &ring), 0);
    int wrong = 0;
    for (int i = 0; i < CLICKS_BETWEEN_THREADS; i++) {
        struct click click;
        while (!ring_pop(&ring, &click))
            sched_yield();
        wrong += !is_numbered(&click, i);
    }
    ck_assert_int_eq(pthread_join(producer, NULL), 0);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("ring", &tests);
    tcase_add_test(tests, a_full_ring_refuses_and_keeps_its_order);
    tcase_add_test(tests, the_totals_may_wrap);
    tcase_add_test(tests, clicks_cross_threads_whole_and_in_order);
    return suite;
}
