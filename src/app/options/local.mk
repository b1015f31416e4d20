# In the order that --list-scenes and the picker show them.
SCENES = \
	scenes/classic \
	scenes/hge \
	scenes/drift \
	scenes/billiards \
	scenes/cradle \
	scenes/gas \
	scenes/brownian \
	scenes/pile \
	scenes/galton

noinst_LIBRARIES += liboptions.a
liboptions_a_SOURCES = \
	src/app/options/action.c src/app/options/action.h \
	src/app/options/arguments.c src/app/options/arguments.h \
	src/app/options/builtin.c src/app/options/builtin.h \
	src/app/options/color.c src/app/options/color.h \
	src/app/options/unresolved.c src/app/options/unresolved.h \
	src/app/options/fit.c src/app/options/fit.h \
	src/app/options/syntax.c src/app/options/syntax.h \
	src/app/options/lines.c src/app/options/lines.h \
	src/app/options/number.c src/app/options/number.h \
	src/app/options/options.c src/app/options/options.h \
	src/app/options/normalize.c src/app/options/normalize.h \
	src/app/options/recorder.c src/app/options/recorder.h \
	src/app/options/resolve.c src/app/options/resolve.h \
	src/app/options/scene_file.c src/app/options/scene_file.h \
	src/app/options/settings.c src/app/options/settings.h \
	src/app/options/usage.c src/app/options/usage.h \
	src/app/options/value.c src/app/options/value.h \
	src/app/options/words.c src/app/options/words.h
nodist_liboptions_a_SOURCES = builtin_scenes.c
CLEANFILES += builtin_scenes.c
EXTRA_DIST += $(SCENES) src/app/options/embed-scenes.sh

builtin_scenes.c: $(SCENES) src/app/options/embed-scenes.sh src/app/options/local.mk
	$(AM_V_GEN)$(SHELL) $(srcdir)/src/app/options/embed-scenes.sh $(srcdir) $(SCENES) >$@.tmp \
		&& mv $@.tmp $@
