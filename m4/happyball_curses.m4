# HAPPYBALL_CURSES sets CURSES_CFLAGS and CURSES_LIBS to an ncurses with wide characters.
#
# macOS and the BSDs keep the wide functions in plain -lncurses, and may have no pkg-config file.
# Where libtinfo is a library of its own, it has to be named too.
AC_DEFUN([HAPPYBALL_CURSES], [
AC_DEFINE([NCURSES_WIDECHAR], [1], [Define to have ncurses declare its wide functions.])
PKG_CHECK_MODULES([CURSES], [ncursesw], [], [CURSES_LIBS=${CURSES_LIBS:--lncursesw}])
# On the BSDs, asking for a standard hides all that it lacks, such as SIGWINCH and sigaltstack.
happyball_flags=
for happyball_flag in $CURSES_CFLAGS; do
  AS_CASE([$happyball_flag], [-D_XOPEN_SOURCE* | -D_POSIX_C_SOURCE* | -D_POSIX_SOURCE*], [],
    [happyball_flags="$happyball_flags $happyball_flag"])
done
CURSES_CFLAGS=$happyball_flags

AC_MSG_CHECKING([how to link ncurses with wide characters])
happyball_CPPFLAGS=$CPPFLAGS happyball_LIBS=$LIBS happyball_curses=no
CPPFLAGS="$CURSES_CFLAGS $CPPFLAGS"
for happyball_try in "$CURSES_LIBS" '-lncursesw -ltinfow' '-lncursesw -ltinfo' \
    -lncurses '-lncurses -ltinfo'
do
  LIBS="$happyball_try $happyball_LIBS"
  AC_LINK_IFELSE(
    [AC_LANG_PROGRAM([[#include <curses.h>
#include <term.h>]], [[static cchar_t cell; return add_wch(&cell) + !tigetstr("cup");]])],
    [happyball_curses=$happyball_try; break])
done
CPPFLAGS=$happyball_CPPFLAGS LIBS=$happyball_LIBS
AC_MSG_RESULT([$happyball_curses])
AS_IF([test "$happyball_curses" = no],
  [AC_MSG_ERROR([ncursesw is missing. Install libncurses-dev (Debian, Ubuntu),
ncurses-devel (Fedora), ncurses-dev (Alpine) or ncurses (Arch, Homebrew).])])
CURSES_LIBS=$happyball_curses
])
