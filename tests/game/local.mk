game_tests = \
	tests/game/test_chatter \
	tests/game/test_copy \
	tests/game/test_game \
	tests/game/test_rough_play \
	tests/game/test_scenes \
	tests/game/test_things \
	tests/game/test_ticker
check_PROGRAMS += $(game_tests)
TESTS += $(game_tests)

tests_game_test_chatter_LDADD = libgame.a libsim_checked.a $(SUITE_LIBS)
tests_game_test_copy_LDADD = libgame.a libsim_checked.a $(SUITE_LIBS)
tests_game_test_game_LDADD = libgame.a libsim_checked.a $(SUITE_LIBS)
tests_game_test_game_SOURCES = tests/game/test_game.c tests/game/classic.h
tests_game_test_rough_play_LDADD = libworlds.a libgame.a libsim_checked.a $(SUITE_LIBS)
tests_game_test_scenes_LDADD = libgame.a libsim_checked.a $(OPTIONS_TEST_LIBS)
tests_game_test_things_LDADD = libgame.a libsim_checked.a $(SUITE_LIBS)
tests_game_test_ticker_LDADD = libgame.a $(SUITE_LIBS)
