check_LIBRARIES += libloading.a
libloading_a_SOURCES = tests/settings/loading.c tests/settings/loading.h
SETTINGS_TEST_LIBS = libloading.a libsettings.a $(E2E_LIBS)

settings_tests = \
	tests/settings/test_values \
	tests/settings/test_command_line \
	tests/settings/test_files \
	tests/settings/test_recorder \
	tests/settings/test_manual \
	tests/settings/test_completions
check_PROGRAMS += $(settings_tests)
TESTS += $(settings_tests)

tests_settings_test_values_LDADD = $(SETTINGS_TEST_LIBS)
tests_settings_test_command_line_LDADD = $(SETTINGS_TEST_LIBS)
tests_settings_test_files_LDADD = $(SETTINGS_TEST_LIBS)
tests_settings_test_recorder_LDADD = $(SETTINGS_TEST_LIBS)
tests_settings_test_manual_LDADD = libinput.a $(SETTINGS_TEST_LIBS)
tests_settings_test_completions_LDADD = libsettings.a $(E2E_LIBS)
