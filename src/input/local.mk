noinst_LIBRARIES += libinput.a
libinput_a_SOURCES = \
	src/input/decoder.c src/input/decoder.h \
	src/input/event.h \
	src/input/sequence.c src/input/sequence.h \
	src/input/steering.c src/input/steering.h
