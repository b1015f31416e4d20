check_PROGRAMS += tests/game/test_game
TESTS += tests/game/test_game
tests_game_test_game_SOURCES = tests/game/test_game.c tests/game/classic.h
tests_game_test_game_LDADD = libgame.a libsim.a $(SUITE_LIBS)

check_PROGRAMS += tests/game/test_chatter
TESTS += tests/game/test_chatter
tests_game_test_chatter_SOURCES = tests/game/test_chatter.c
tests_game_test_chatter_LDADD = libgame.a libsim.a $(SUITE_LIBS)

check_PROGRAMS += tests/game/test_ticker
TESTS += tests/game/test_ticker
tests_game_test_ticker_SOURCES = tests/game/test_ticker.c
tests_game_test_ticker_LDADD = libgame.a $(SUITE_LIBS)
