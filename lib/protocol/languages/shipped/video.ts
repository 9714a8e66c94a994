import type { ShippedText } from "./shipped-text";

export const SHIPPED_VIDEO: ShippedText[] = [
  {
    en: "You need a window of at least {minWidth} × {minHeight} pixels. The study downloads about {megabytes} MB of video.",
    de: "Sie brauchen ein Fenster von mindestens {minWidth} × {minHeight} Pixeln. Die Studie lädt etwa {megabytes} MB an Videos herunter.",
    fr: "Il vous faut une fenêtre d’au moins {minWidth} × {minHeight} pixels. L’étude télécharge environ {megabytes} Mo de vidéo.",
    es: "Necesita una ventana de al menos {minWidth} × {minHeight} píxeles. El estudio descarga unos {megabytes} MB de vídeo.",
    ja: "{minWidth} × {minHeight} ピクセル以上のウィンドウが必要です。この調査では約 {megabytes} MB の動画をダウンロードします。",
    zh: "您需要至少 {minWidth} × {minHeight} 像素的窗口。本研究将下载约 {megabytes} MB 的视频。",
    ar: "تحتاج إلى نافذة لا تقل عن {minWidth} × {minHeight} بكسل. تنزّل الدراسة نحو {megabytes} ميغابايت من الفيديو.",
  },
  {
    en: "Your browser cannot play this study's videos. Turn off battery saving, or open your link in another browser.",
    de: "Ihr Browser kann die Videos dieser Studie nicht abspielen. Schalten Sie den Energiesparmodus aus, oder öffnen Sie Ihren Link in einem anderen Browser.",
    fr: "Votre navigateur ne peut pas lire les vidéos de cette étude. Désactivez l’économie d’énergie, ou ouvrez votre lien dans un autre navigateur.",
    es: "Su navegador no puede reproducir los vídeos de este estudio. Desactive el ahorro de batería o abra su enlace en otro navegador.",
    ja: "お使いのブラウザではこの調査の動画を再生できません。省電力モードをオフにするか、別のブラウザでリンクを開いてください。",
    zh: "您的浏览器无法播放本研究的视频。请关闭省电模式，或在其他浏览器中打开您的链接。",
    ar: "لا يستطيع متصفحك تشغيل مقاطع الفيديو في هذه الدراسة. أوقف توفير البطارية أو افتح رابطك في متصفح آخر.",
  },
];
