sound_tests = \
	tests/e2e/test_sound_device \
	tests/e2e/test_sound_listen \
	tests/e2e/test_sound_wav
check_PROGRAMS += $(sound_tests)
TESTS += $(sound_tests)
tests_e2e_test_sound_device_SOURCES = tests/e2e/test_sound_device.c
tests_e2e_test_sound_device_LDADD = $(E2E_LIBS)
tests_e2e_test_sound_listen_SOURCES = tests/e2e/test_sound_listen.c
tests_e2e_test_sound_listen_LDADD = $(E2E_LIBS)
tests_e2e_test_sound_wav_SOURCES = tests/e2e/test_sound_wav.c
tests_e2e_test_sound_wav_LDADD = $(E2E_LIBS)

check_PROGRAMS += tests/e2e/test_options
TESTS += tests/e2e/test_options
tests_e2e_test_options_SOURCES = tests/e2e/test_options.c
tests_e2e_test_options_LDADD = libsettings.a $(E2E_LIBS)
terminal_tests = \
	tests/e2e/test_holds \
	tests/e2e/test_terminal_kinds \
	tests/e2e/test_terminal_links \
	tests/e2e/test_terminal_restored
check_PROGRAMS += $(terminal_tests)
TESTS += $(terminal_tests)
tests_e2e_test_holds_SOURCES = tests/e2e/test_holds.c
tests_e2e_test_holds_LDADD = $(E2E_LIBS)
tests_e2e_test_terminal_kinds_SOURCES = tests/e2e/test_terminal_kinds.c
tests_e2e_test_terminal_kinds_LDADD = $(E2E_LIBS)
tests_e2e_test_terminal_links_SOURCES = tests/e2e/test_terminal_links.c
tests_e2e_test_terminal_links_LDADD = $(E2E_LIBS)
tests_e2e_test_terminal_restored_SOURCES = tests/e2e/test_terminal_restored.c
tests_e2e_test_terminal_restored_LDADD = $(E2E_LIBS)

game_tests = \
	tests/e2e/test_headless \
	tests/e2e/test_play \
	tests/e2e/test_recording \
	tests/e2e/test_sandbox \
	tests/e2e/test_doctor
check_PROGRAMS += $(game_tests)
TESTS += $(game_tests)
EXTRA_DIST += tests/e2e/written.h tests/recordings
tests_e2e_test_headless_SOURCES = tests/e2e/test_headless.c
tests_e2e_test_headless_LDADD = $(E2E_LIBS)
tests_e2e_test_play_SOURCES = tests/e2e/test_play.c
tests_e2e_test_play_LDADD = $(E2E_LIBS)
tests_e2e_test_recording_SOURCES = tests/e2e/test_recording.c
tests_e2e_test_recording_LDADD = $(E2E_LIBS)
tests_e2e_test_sandbox_SOURCES = tests/e2e/test_sandbox.c
tests_e2e_test_sandbox_LDADD = $(E2E_LIBS)
tests_e2e_test_doctor_SOURCES = tests/e2e/test_doctor.c
tests_e2e_test_doctor_LDADD = $(E2E_LIBS)

check_PROGRAMS += tests/e2e/test_scenes
TESTS += tests/e2e/test_scenes
tests_e2e_test_scenes_SOURCES = tests/e2e/test_scenes.c
tests_e2e_test_scenes_LDADD = $(E2E_LIBS)
