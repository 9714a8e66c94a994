#!/bin/sh
# Makes the tests' videos, which are committed because `npm test` has no ffmpeg. Each has 30 frames a second.
cd "$(dirname "$0")" || exit
video() {
  name=$1 seconds=$2
  shift 2
  ffmpeg -v error -y -f lavfi -i "testsrc2=size=160x90:rate=30:duration=$seconds" "$@" \
    -metadata title="Secret scheme" -metadata comment="Secret threshold" -metadata:s:v handler_name="Secret track" "$name"
}
video h264.mp4 2 -f lavfi -i sine=duration=2 -c:v libx264 -crf 34 -g 20 -pix_fmt yuv420p -b:a 8k -movflags +faststart
video vp9.webm 1 -c:v libvpx-vp9 -crf 55 -b:v 0 -g 15 -deadline realtime -pix_fmt yuv420p
video live-vp8.webm 0.5 -c:v libvpx -b:v 40k -live 1 -pix_fmt yuv420p
video 444.mp4 0.2 -c:v libx264 -crf 45 -pix_fmt yuv444p
video mpeg4.mp4 0.2 -c:v mpeg4 -q:v 31
# Cut between key frames, so that it begins with frames that are not to be shown.
ffmpeg -v error -y -ss 1 -i h264.mp4 -an -c copy trimmed.mp4
