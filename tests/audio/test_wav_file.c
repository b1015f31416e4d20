/* --wav's writer, on real files and pipes. */
#include "audio/wav_file.h"
#include "base/clock.h"
#include "tests/support/heard.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DATA_SIZE_AT = 40, BYTES_PER_MS = 48 * HEARD_FRAME_BYTES };

static const struct click on_left = {660, 0.5F, 0, TIMBRE_CLICK},
                          on_right = {660, 0, 0.5F, TIMBRE_CLICK};
static const int64_t HOUR_US = 3600 * US_PER_SECOND;

static struct sink sink;
static struct wav_file file;

static void start(int fd, const char *name)
{
    ck_assert_int_ne(fd, -1);
    sink_open(&sink, fd, name);
    wav_file_start(&file, &sink);
}

static void create(void)
{
    start(open(scratch_path("run.wav"), O_WRONLY | O_CREAT, 0600), "run.wav");
}

static bool click(const struct click *heard, int64_t time_us)
{
    wav_file_click(&file, heard, time_us);
    return sink_flush(&sink);
}

static bool finish(int64_t time_us)
{
    wav_file_finish(&file, time_us);
    return sink_close(&sink);
}

/* Checks the header's size against the file's. */
static int64_t data_bytes_of_file(void)
{
    uint8_t size[4];
    struct stat status;
    const int fd = open("run.wav", O_RDONLY);
    ck_assert_int_eq(pread(fd, size, sizeof size, DATA_SIZE_AT), sizeof size);
    ck_assert_int_eq(fstat(fd, &status), 0);
    close(fd);
    const int64_t bytes = size[0] | size[1] << 8 | size[2] << 16 | (int64_t)size[3] << 24;
    ck_assert_int_eq(status.st_size, HEARD_WAV_HEADER_BYTES + bytes);
    return bytes;
}

START_TEST(the_header_says_48_khz_16_bit_stereo)
{
    static const char expected[] = "RIFF\xe4\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0"
                                   "\0\xee\2\0\4\0\x10\0data\xc0\0\0\0";
    create();
    ck_assert(finish(US_PER_MS));
    struct bytes wav = bytes_of_file("run.wav");
    ck_assert_uint_eq(wav.length, HEARD_WAV_HEADER_BYTES + BYTES_PER_MS);
    ck_assert_mem_eq(wav.data, expected, HEARD_WAV_HEADER_BYTES);
    bytes_free(&wav);
}
END_TEST

START_TEST(clicks_land_on_their_time_and_the_last_rings_out)
{
    create();
    ck_assert(click(&on_left, US_PER_SECOND));
    ck_assert(click(&on_right, 3 * US_PER_SECOND));
    ck_assert(click(&on_left, 4 * US_PER_SECOND));
    ck_assert(finish(4 * US_PER_SECOND));
    ck_assert_int_eq(data_bytes_of_file() / BYTES_PER_MS, 4090);

    struct bytes wav = bytes_of_file("run.wav");
    const struct heard heard = heard_in_wav(&wav);
    ck_assert_uint_ge(heard.count, 2);
    ck_assert_uint_eq(heard.clicks[0].first_frame / 48, 1000);
    ck_assert_uint_eq(heard.clicks[1].first_frame / 48, 3000);
    ck_assert_double_gt(heard.clicks[0].left_db, 60);
    ck_assert_double_lt(heard.clicks[1].left_db, -60);
    bytes_free(&wav);
}
END_TEST

START_TEST(hours_of_silence_keep_their_length)
{
    create();
    ck_assert(click(&on_left, 5 * HOUR_US));
    ck_assert(finish(6 * HOUR_US));
    ck_assert_int_eq(data_bytes_of_file(), 6 * HOUR_US / US_PER_MS * BYTES_PER_MS);
}
END_TEST

START_TEST(a_run_past_4_gib_says_so_and_leaves_a_valid_file)
{
    create();
    ck_assert(!click(&on_left, 7 * HOUR_US));
    ck_assert(!finish(INT64_MAX));
    ck_assert_str_eq(sink.error.text,
                     "run.wav is full: a WAV file holds only the first 372 minutes of a run");
    ck_assert_int_eq(data_bytes_of_file(), INT64_C(4294967248));
}
END_TEST

START_TEST(a_full_disk_is_reported_and_what_fitted_still_plays)
{
    signal(SIGXFSZ, SIG_IGN);
    const struct rlimit limit = {.rlim_cur = 50001, .rlim_max = 50001};
    create();
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
    ck_assert(click(&on_left, 0));
    ck_assert(click(&on_right, 200 * US_PER_MS));
    ck_assert(!finish(US_PER_SECOND));
    ck_assert_str_eq(sink.error.text, "cannot write run.wav: File too large");
    ck_assert_int_ge(data_bytes_of_file() / BYTES_PER_MS, 200);
}
END_TEST

START_TEST(a_pipe_without_a_reader_is_a_failed_write)
{
    signal(SIGPIPE, SIG_IGN);
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    close(ends[0]);
    start(ends[1], "the pipe");
    ck_assert(!finish(HOUR_US));
    ck_assert_str_eq(sink.error.text, "cannot write the pipe: Broken pipe");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("wav_file", &tests);
    tcase_add_test(tests, the_header_says_48_khz_16_bit_stereo);
    tcase_add_test(tests, clicks_land_on_their_time_and_the_last_rings_out);
    tcase_add_test(tests, hours_of_silence_keep_their_length);
    tcase_add_test(tests, a_run_past_4_gib_says_so_and_leaves_a_valid_file);
    tcase_add_test(tests, a_full_disk_is_reported_and_what_fitted_still_plays);
    tcase_add_test(tests, a_pipe_without_a_reader_is_a_failed_write);
    return suite;
}
