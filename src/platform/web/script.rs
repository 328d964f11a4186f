//! The functions of `web/app/host.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = physicsLabHost)]
extern "C" {
    /// The next file that was chosen or dropped, or link that was followed.
    pub(crate) fn arrival() -> Option<String>;
    /// With spaces between the endings.
    #[wasm_bindgen(js_name = chooseFile)]
    pub(super) fn choose_file(endings: &str);
    #[wasm_bindgen(js_name = fileSize)]
    pub(super) fn file_size(path: &str) -> Option<f64>;
    #[wasm_bindgen(js_name = readFile)]
    pub(super) fn read_file(path: &str) -> Vec<u8>;
    pub(super) fn download(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = readPreferences)]
    pub(super) fn read_preferences() -> Option<String>;
    /// This and the next return the name of the browser's exception.
    #[wasm_bindgen(js_name = writePreferences)]
    pub(super) fn write_preferences(text: &str) -> Option<String>;
    #[wasm_bindgen(js_name = keepCopy)]
    pub(super) fn keep_copy(key: &str, scene: &str, origin: Option<&str>) -> Option<String>;
    #[wasm_bindgen(js_name = dropCopy)]
    pub(super) fn drop_copy(key: &str);
    #[wasm_bindgen(js_name = copyOrigin)]
    pub(super) fn copy_origin(key: &str) -> Option<String>;
    /// The keys of the copies that closed tabs have left, the newest last.
    pub(super) fn orphans() -> Vec<String>;
    /// The key of the copy that this tab left when it was reloaded.
    pub(super) fn resumed() -> Option<String>;

    pub(super) fn address() -> String;
    /// Puts this after the `#` in the address bar.
    #[wasm_bindgen(js_name = showFragment)]
    pub(crate) fn show_fragment(fragment: &str);
    pub(super) fn languages() -> Vec<String>;
    /// For the page's own words.
    #[wasm_bindgen(js_name = setLanguage)]
    pub(crate) fn set_language(tag: &str);
    /// Whether Cmd stands for Ctrl.
    #[wasm_bindgen(js_name = isMac)]
    pub(crate) fn is_mac() -> bool;
    /// Takes the progress bar off the canvas.
    pub(crate) fn uncover();
    pub(crate) fn copy(text: &str);
    pub(super) fn pasted() -> Option<String>;
    /// Tells whether a box has the focus, and what it holds if that is news.
    #[wasm_bindgen(js_name = showTyping)]
    pub(crate) fn show_typing(has_focus: bool, has_lines: bool, text: Option<&str>);
}
