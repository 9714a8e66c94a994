/** The phrases that only a study with video shows. */
export const VIDEO_WORDS = {
  videoNeeds:
    "You need a window of at least {minWidth} × {minHeight} pixels. The study downloads about {megabytes} MB of video.",
  noVideo:
    "Your browser cannot play this study's videos. Turn off battery saving, or open your link in another browser.",
};
