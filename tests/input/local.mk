
check_PROGRAMS += tests/input/test_bindings
TESTS += tests/input/test_bindings
tests_input_test_bindings_SOURCES = tests/input/test_bindings.c
tests_input_test_bindings_LDADD = libinput.a libgame.a libsim.a $(SUITE_LIBS)

check_PROGRAMS += tests/input/test_pointer
TESTS += tests/input/test_pointer
tests_input_test_pointer_SOURCES = tests/input/test_pointer.c
tests_input_test_pointer_LDADD = libinput.a libgame.a libsim.a $(SUITE_LIBS)
check_PROGRAMS += tests/input/test_decoder tests/input/test_steering
TESTS += tests/input/test_decoder tests/input/test_steering
tests_input_test_decoder_SOURCES = tests/input/test_decoder.c
tests_input_test_decoder_LDADD = libinput.a $(SUITE_LIBS)
tests_input_test_steering_SOURCES = tests/input/test_steering.c
tests_input_test_steering_LDADD = libinput.a $(SUITE_LIBS)
