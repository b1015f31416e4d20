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

noinst_LIBRARIES += libsettings.a
libsettings_a_SOURCES = \
	src/app/settings/action.c src/app/settings/action.h \
	src/app/settings/arguments.c src/app/settings/arguments.h \
	src/app/settings/builtin.c src/app/settings/builtin.h \
	src/app/settings/color.c src/app/settings/color.h \
	src/app/settings/draft.c src/app/settings/draft.h \
	src/app/settings/fit.c src/app/settings/fit.h \
	src/app/settings/form.c src/app/settings/form.h \
	src/app/settings/lines.c src/app/settings/lines.h \
	src/app/settings/number.c src/app/settings/number.h \
	src/app/settings/options.c src/app/settings/options.h \
	src/app/settings/plain.c src/app/settings/plain.h \
	src/app/settings/recorder.c src/app/settings/recorder.h \
	src/app/settings/resolve.c src/app/settings/resolve.h \
	src/app/settings/scene_file.c src/app/settings/scene_file.h \
	src/app/settings/settings.c src/app/settings/settings.h \
	src/app/settings/usage.c src/app/settings/usage.h \
	src/app/settings/value.c src/app/settings/value.h \
	src/app/settings/words.c src/app/settings/words.h
nodist_libsettings_a_SOURCES = builtin_scenes.c
CLEANFILES += builtin_scenes.c
EXTRA_DIST += $(SCENES) src/app/settings/embed-scenes.sh

builtin_scenes.c: $(SCENES) src/app/settings/embed-scenes.sh src/app/settings/local.mk
	$(AM_V_GEN)$(SHELL) $(srcdir)/src/app/settings/embed-scenes.sh $(srcdir) $(SCENES) >$@.tmp \
		&& mv $@.tmp $@
