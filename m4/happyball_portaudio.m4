# HAPPYBALL_PORTAUDIO handles --without-portaudio, and otherwise insists on PortAudio's header.
#
# Only the speaker process loads the library, at run time: the program does not link it.
AC_DEFUN([HAPPYBALL_PORTAUDIO], [
AC_ARG_WITH([portaudio],
  [AS_HELP_STRING([--without-portaudio],
    [use no sound device; the bell, --listen and --wav still work])])
AS_IF([test "$with_portaudio" != no], [
  PKG_CHECK_MODULES([PORTAUDIO], [portaudio-2.0], [], [:])
  PKG_CHECK_VAR([PORTAUDIO_LIBDIR], [portaudio-2.0], [libdir],
    [AC_DEFINE_UNQUOTED([PORTAUDIO_LIBDIR], ["$PORTAUDIO_LIBDIR"], [Where PortAudio is installed.])])
  happyball_CPPFLAGS=$CPPFLAGS
  CPPFLAGS="$PORTAUDIO_CFLAGS $CPPFLAGS"
  AC_CHECK_HEADER([portaudio.h], [],
    [AC_MSG_ERROR([PortAudio is missing. Install portaudio19-dev (Debian, Ubuntu),
portaudio-devel (Fedora), portaudio-dev (Alpine) or portaudio (Arch, Homebrew),
or configure --without-portaudio.])])
  CPPFLAGS=$happyball_CPPFLAGS
  AC_SEARCH_LIBS([dlopen], [dl])
  AC_DEFINE([HAVE_PORTAUDIO], [1], [Define to play through PortAudio.])
])
AM_CONDITIONAL([HAVE_PORTAUDIO], [test "$with_portaudio" != no])
])
