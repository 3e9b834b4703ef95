// MathJax's settings. Its menu stays off, since some of the choices there would use the network.
window.MathJax = {
  tex: { packages: { "[-]": ["noerrors", "noundefined"] } },
  options: { enableMenu: false, ignoreHtmlClass: "explorer" },
  chtml: { matchFontHeight: false, scale: 1.04 },
  startup: {
    async pageReady() {
      await MathJax.startup.defaultPageReady();
      document.body.offsetHeight; // laying the page out asks for the formulas' fonts
      await document.fonts.ready;
      await window.afterMaths?.();
      document.documentElement.dataset.ready = "true";
      dispatchEvent(new Event("typeset"));
    },
  },
};
