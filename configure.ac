AC_INIT([happyball], [1.0.0])
AC_CONFIG_SRCDIR([src/sim/world.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG
AC_SEARCH_LIBS([cos], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])

PKG_CHECK_MODULES([CURSES], [ncursesw])
PKG_CHECK_MODULES([PORTAUDIO], [portaudio-2.0])
AC_DEFINE([HAVE_PORTAUDIO], [1], [Define to play through PortAudio.])
AM_CONDITIONAL([HAVE_PORTAUDIO], [true])
dnl Only the speaker process loads PortAudio, at run time: the program does not link it.
PKG_CHECK_VAR([PORTAUDIO_LIBDIR], [portaudio-2.0], [libdir],
  [AC_DEFINE_UNQUOTED([PORTAUDIO_LIBDIR], ["$PORTAUDIO_LIBDIR"], [Where PortAudio is installed.])])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_CHECK_FUNCS([closefrom])
AC_CHECK_HEADERS([sys/prctl.h])
PKG_CHECK_MODULES([CHECK], [check])
PKG_CHECK_MODULES([VTERM], [vterm])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
