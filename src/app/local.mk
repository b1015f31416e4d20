bin_PROGRAMS += happyball
happyball_SOURCES = \
	src/main.c \
	src/app/outcome.h \
	src/app/headless.c src/app/headless.h \
	src/app/doctor/advice.c src/app/doctor/advice.h \
	src/app/doctor/doctor.c src/app/doctor/doctor.h \
	src/app/doctor/findings.c src/app/doctor/findings.h \
	src/app/play/controls.c src/app/play/controls.h \
	src/app/play/frame.c src/app/play/frame.h \
	src/app/play/hand.c src/app/play/hand.h \
	src/app/play/picker.c src/app/play/picker.h \
	src/app/play/play.c src/app/play/play.h \
	src/app/play/stage.c src/app/play/stage.h \
	src/app/run/journal.c src/app/run/journal.h \
	src/app/run/output.c src/app/run/output.h \
	src/app/run/run.c src/app/run/run.h \
	src/app/run/trace.c src/app/run/trace.h
happyball_LDADD = \
	libsettings.a libterm.a libaudio.a libsynth.a libview.a libinput.a libgame.a libsim.a \
	libbase.a $(CURSES_LIBS)
