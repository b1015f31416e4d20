noinst_LIBRARIES += libinput.a
libinput_a_SOURCES = \
	src/input/adjust.c src/input/adjust.h \
	src/input/bindings.c src/input/bindings.h \
	src/input/decoder.c src/input/decoder.h \
	src/input/editor.c src/input/editor.h \
	src/input/edits.c src/input/edits.h \
	src/input/event.h \
	src/input/handle.c src/input/handle.h \
	src/input/parts.c src/input/parts.h \
	src/input/key_names.c src/input/key_names.h \
	src/input/keys.c src/input/keys.h \
	src/input/placing.c src/input/placing.h \
	src/input/pointer.c src/input/pointer.h \
	src/input/removal.c src/input/removal.h \
	src/input/sequence.c src/input/sequence.h \
	src/input/snap.c src/input/snap.h \
	src/input/steering.c src/input/steering.h \
	src/input/tuning.c src/input/tuning.h
