noinst_LIBRARIES += libterm.a
libterm_a_CPPFLAGS = $(AM_CPPFLAGS) $(CURSES_CFLAGS)
libterm_a_SOURCES = \
	src/term/attribute_filter.c src/term/attribute_filter.h \
	src/term/buffer.c src/term/buffer.h \
	src/term/charset.c src/term/charset.h \
	src/term/keyboard.c src/term/keyboard.h \
	src/term/modes.c src/term/modes.h \
	src/term/multiplexer.c src/term/multiplexer.h \
	src/term/pacer.c src/term/pacer.h \
	src/term/rate_estimator.c src/term/rate_estimator.h \
	src/term/ready.c src/term/ready.h \
	src/term/renderer.c src/term/renderer.h \
	src/term/signals.c src/term/signals.h \
	src/term/terminal.c src/term/terminal.h \
	src/term/terminfo.c src/term/terminfo.h \
	src/term/tty.c src/term/tty.h
libview_a_SOURCES += src/view/primitive.c src/view/primitive.h src/view/raster.c src/view/raster.h
