synth_tests = \
	tests/audio/test_click \
	tests/audio/test_voice_limiter \
	tests/audio/test_ring \
	tests/audio/test_stream \
	tests/audio/test_synth
audio_tests = \
	tests/audio/test_listeners \
	tests/audio/test_wav_file
if HAVE_PORTAUDIO
audio_tests += tests/audio/test_speaker
endif
check_PROGRAMS += $(synth_tests) $(audio_tests)
TESTS += $(synth_tests) $(audio_tests)

SYNTH_TEST_LIBS = libsynth.a $(SUITE_LIBS)
AUDIO_TEST_LIBS = libaudio.a libipc.a libsynth.a $(E2E_LIBS)

tests_audio_test_click_LDADD = libsynth.a libsim.a $(SUITE_LIBS)
tests_audio_test_voice_limiter_LDADD = $(SYNTH_TEST_LIBS)
tests_audio_test_ring_LDADD = $(SYNTH_TEST_LIBS)
tests_audio_test_stream_LDADD = $(SYNTH_TEST_LIBS)
tests_audio_test_synth_LDADD = $(SYNTH_TEST_LIBS)
tests_audio_test_listeners_LDADD = $(AUDIO_TEST_LIBS)
tests_audio_test_speaker_LDADD = $(AUDIO_TEST_LIBS)
tests_audio_test_wav_file_LDADD = $(AUDIO_TEST_LIBS)
