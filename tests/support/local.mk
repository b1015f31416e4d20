check_LIBRARIES += libsuite.a
libsuite_a_SOURCES = tests/support/suite.c tests/support/suite.h
SUITE_LIBS = libsuite.a libbase.a $(CHECK_LIBS)
