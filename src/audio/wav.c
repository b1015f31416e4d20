#include "audio/wav.h"

#include <math.h>

enum { FORMAT_CHUNK_BYTES = 16, FORMAT_PCM = 1, SAMPLE_BITS = 16, CHUNK_HEAD_BYTES = 8 };

static uint8_t *put_number(uint8_t *out, uint32_t number, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        *out++ = (uint8_t)(number >> 8 * i);
    return out;
}

static uint8_t *put_tag(uint8_t *out, const char *tag)
{
    while (*tag != '\0')
        *out++ = (uint8_t)*tag++;
    return out;
}

void wav_header(uint8_t header[WAV_HEADER_BYTES], uint32_t data_bytes)
{
    uint8_t *out = put_tag(header, "RIFF");
    out = put_number(out, WAV_HEADER_BYTES - CHUNK_HEAD_BYTES + data_bytes, 4);
    out = put_tag(out, "WAVEfmt ");
    out = put_number(out, FORMAT_CHUNK_BYTES, 4);
    out = put_number(out, FORMAT_PCM, 2);
    out = put_number(out, SYNTH_CHANNELS, 2);
    out = put_number(out, WAV_RATE_HZ, 4);
    out = put_number(out, WAV_RATE_HZ * WAV_FRAME_BYTES, 4);
    out = put_number(out, WAV_FRAME_BYTES, 2);
    out = put_number(out, SAMPLE_BITS, 2);
    out = put_tag(out, "data");
    put_number(out, data_bytes, 4);
}

void wav_render(struct synth *synth, uint8_t *bytes, size_t frames)
{
    for (size_t frame = 0; frame < frames; frame++) {
        float samples[SYNTH_CHANNELS];
        synth_render(synth, samples, 1);
        for (size_t channel = 0; channel < SYNTH_CHANNELS; channel++)
            bytes = put_number(bytes, (uint32_t)lrintf(samples[channel] * INT16_MAX), 2);
    }
}
