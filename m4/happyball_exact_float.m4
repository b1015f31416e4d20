# HAPPYBALL_EXACT_FLOAT keeps arithmetic as it is written, whatever the user's CFLAGS say: a
# recording replays only if every build computes the same bits.
#
# Automake puts CFLAGS last, so these flags have to go at the end of CFLAGS itself.
AC_DEFUN([HAPPYBALL_EXACT_FLOAT], [
# Once linked with these, a program flushes tiny numbers to zero, and no later flag undoes it.
CFLAGS=`AS_ECHO(["$CFLAGS"]) | sed 's/-Ofast/-O3/g; s/-funsafe-math-optimizations//g'`

EXACT_CFLAGS=
HAPPYBALL_TRY_EXACT_FLAG([-fno-fast-math])
# The flag above brings back errno for sqrt(), which costs time and changes no result.
HAPPYBALL_TRY_EXACT_FLAG([-fno-math-errno])
HAPPYBALL_TRY_EXACT_FLAG([-ffp-contract=off])
# The x87 computes in 80 bits.
AC_CHECK_DECL([__i386__], [HAPPYBALL_TRY_EXACT_FLAG([-msse2 -mfpmath=sse])],
  [AC_CHECK_DECL([__x86_64__], [HAPPYBALL_TRY_EXACT_FLAG([-mfpmath=sse])])])
AC_SUBST([EXACT_CFLAGS])

# GNU make can do the same for `make CFLAGS=...`. Any other gets the flags through AM_CFLAGS, too.
AS_IF([${MAKE-make} --version 2>/dev/null | grep GNU >/dev/null],
  [EXACT_OVERRIDE='override CFLAGS := $(filter-out -funsafe-math-optimizations,$(CFLAGS:-Ofast=-O3)) $(EXACT_CFLAGS)'],
  [CFLAGS="$CFLAGS$EXACT_CFLAGS"])
AC_SUBST([EXACT_OVERRIDE])
AM_SUBST_NOTMAKE([EXACT_OVERRIDE])
AH_BOTTOM([#ifdef __FAST_MATH__
#error "-ffast-math would change the motion: give CFLAGS to configure, which turns it off"
#endif])
])

AC_DEFUN([HAPPYBALL_TRY_EXACT_FLAG], [
AC_MSG_CHECKING([whether $CC takes $1])
happyball_CFLAGS=$CFLAGS
CFLAGS="$CFLAGS $1"
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[extern int nothing;]])],
  [EXACT_CFLAGS="$EXACT_CFLAGS $1"; AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
CFLAGS=$happyball_CFLAGS
])
