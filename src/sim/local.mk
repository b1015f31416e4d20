noinst_LIBRARIES += libsim.a
libsim_a_CPPFLAGS = $(AM_CPPFLAGS) -DNDEBUG
libsim_a_SOURCES = \
	src/sim/aabb_tree.c src/sim/aabb_tree.h \
	src/sim/attractor.c src/sim/attractor.h \
	src/sim/awake_set.c src/sim/awake_set.h \
	src/sim/body.h \
	src/sim/broad_phase.c src/sim/broad_phase.h \
	src/sim/ccd.c src/sim/ccd.h \
	src/sim/collision.c src/sim/collision.h \
	src/sim/constraint.c src/sim/constraint.h src/sim/constraint_avx2.c \
	src/sim/contact.c src/sim/contact.h \
	src/sim/contact_solver.c src/sim/contact_solver.h \
	src/sim/disc_finder.c src/sim/disc_finder.h \
	src/sim/double2.h \
	src/sim/drag.c src/sim/drag.h \
	src/sim/event_queue.c src/sim/event_queue.h \
	src/sim/fixture.c src/sim/fixture.h \
	src/sim/fixture_ccd.c src/sim/fixture_ccd.h \
	src/sim/fixture_contact.c src/sim/fixture_contact.h \
	src/sim/fixture_finder.c src/sim/fixture_finder.h \
	src/sim/fixture_set.c src/sim/fixture_set.h \
	src/sim/format.h \
	src/sim/grid.c src/sim/grid.h src/sim/grid_avx2.c \
	src/sim/integrate.c src/sim/integrate.h \
	src/sim/island.c src/sim/island.h \
	src/sim/lattice.c src/sim/lattice.h \
	src/sim/lines_avx2.h \
	src/sim/motion.c src/sim/motion.h \
	src/sim/obstacles.c src/sim/obstacles.h \
	src/sim/pair_filter.c src/sim/pair_filter.h src/sim/pair_filter_avx2.c \
	src/sim/partner.h \
	src/sim/random.h \
	src/sim/report.h \
	src/sim/resize.c src/sim/resize.h \
	src/sim/room.c src/sim/room.h \
	src/sim/scatter.c src/sim/scatter.h \
	src/sim/simd.h \
	src/sim/simultaneous.c src/sim/simultaneous.h \
	src/sim/slide.c src/sim/slide.h \
	src/sim/solver.c src/sim/solver.h \
	src/sim/solver_forces.c src/sim/solver_load.c src/sim/solver_state.h \
	src/sim/source.c src/sim/source.h \
	src/sim/substep.h \
	src/sim/surface.c src/sim/surface.h \
	src/sim/vector.h \
	src/sim/watch_list.c src/sim/watch_list.h \
	src/sim/work.h \
	src/sim/world.c src/sim/world.h
