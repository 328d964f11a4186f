//! What a program with a window needs of the system, beyond what Bevy gives it.

use bevy::{prelude::*, winit::WINIT_WINDOWS};

use crate::text::{Text, t};

pub(crate) fn locales() -> impl Iterator<Item = String> {
    sys_locale::get_locales()
}

/// Whether Cmd stands for Ctrl.
pub(crate) fn is_mac() -> bool {
    cfg!(target_os = "macos")
}

pub(crate) fn pasted_text(clipboard: &mut bevy_egui::EguiClipboard) -> Option<String> {
    clipboard.get_text()
}

/// Only the main thread sees the windows.
pub(super) fn with_window<R>(entity: Entity, read: impl FnOnce(&winit::window::Window) -> R) -> Option<R> {
    WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity).map(|window| read(window)))
}

pub(crate) fn is_minimised(window: Entity) -> bool {
    with_window(window, winit::window::Window::is_minimized).flatten().unwrap_or(false)
}

/// On Windows and X11. Elsewhere the icon comes with the package.
pub(crate) fn set_icon(window: Entity) {
    use bevy::image::{CompressedImageFormats, ImageFormat, ImageSampler, ImageType};
    let (file, format) = (include_bytes!("../../../assets/icon/192.png"), ImageType::Format(ImageFormat::Png));
    let image = Image::from_buffer(file, format, CompressedImageFormats::NONE, true, ImageSampler::Default, default());
    let icon = image.ok().and_then(|it| winit::window::Icon::from_rgba(it.data.clone()?, it.width(), it.height()).ok());
    with_window(window, |window| window.set_window_icon(icon));
}

/// Whether anyone can read standard error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Console {
    Kept,
    #[cfg_attr(not(windows), allow(dead_code, reason = "only Windows makes a console of its own"))]
    Closed,
}

impl Console {
    /// Closes the console that Windows makes for a program that is started by a click. Being a console program is
    /// what makes a shell wait for the other commands, and see their status.
    pub(crate) fn close_if_own() -> Self {
        #[cfg(windows)]
        #[expect(unsafe_code, reason = "the standard library cannot leave a console")]
        {
            use std::io::{self, IsTerminal};

            use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
            // SAFETY: the list has room for the one process that is asked for, and `FreeConsole` takes nothing.
            if io::stderr().is_terminal() && unsafe { GetConsoleProcessList(&mut 0, 1) == 1 && FreeConsole() != 0 } {
                return Self::Closed;
            }
        }
        Self::Kept
    }
}

/// Shows a failure in a message box, for a program that has neither a window nor a console.
pub(crate) fn alert(failure: &Text) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title(t!("files-program-name")).set_description(failure.to_string()).show();
}

/// On macOS, Quit in the program's menu and its Cmd+Q end the program at once. This makes them ask the window to
/// close. Call it on the main thread, once the window is open.
pub(crate) fn quit_by_closing() {
    #[cfg(target_os = "macos")]
    #[expect(unsafe_code, reason = "Bevy passes on no way to change winit's menu")]
    {
        use objc2::{MainThreadMarker, sel};
        let app = MainThreadMarker::new().map(objc2_app_kit::NSApplication::sharedApplication);
        let Some(menu) = app.and_then(|app| app.mainMenu()?.itemArray().firstObject()?.submenu()) else { return };
        for item in menu.itemArray().to_vec().iter().filter(|item| item.action() == Some(sel!(terminate:))) {
            // SAFETY: `performClose:` is an action of every window, and takes the sender as `terminate:` does.
            unsafe { item.setAction(Some(sel!(performClose:))) };
        }
    }
}
