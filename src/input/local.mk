noinst_LIBRARIES += libinput.a
libinput_a_SOURCES = \
	src/input/bindings.c src/input/bindings.h \
	src/input/decoder.c src/input/decoder.h \
	src/input/event.h \
	src/input/keys.c src/input/keys.h \
	src/input/placing.c src/input/placing.h \
	src/input/pointer.c src/input/pointer.h \
	src/input/sequence.c src/input/sequence.h \
	src/input/steering.c src/input/steering.h \
	src/input/tuning.c src/input/tuning.h
