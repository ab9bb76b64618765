//! Libraries that projects copy in, by the names of their files and folders, in lower case.

use super::globs;
use crate::source::patterns::Patterns;
use once_cell::sync::Lazy;

/// Browser libraries. A name also stands for its versions and plug-ins: `jquery-3.1`, `jquery.cookie`.
pub const WEB: &str = "jquery jquery-ui jqueryui zepto bootstrap popper modernizr html5shiv respond underscore \
    lodash backbone angular react react-dom vue ember knockout mootools prototype scriptaculous dojo yui \
    moment d3 three chart highcharts highstock echarts plotly raphael leaflet openlayers mapbox-gl select2 \
    selectize chosen datatables handlebars mustache require codemirror ace tinymce tiny_mce ckeditor \
    summernote quill mathjax katex highlight prism prettify showdown marked swiper slick owl fancybox \
    lightbox magnific-popup isotope masonry imagesloaded wow aos gsap tweenmax particles fontawesome \
    font-awesome ionicons glyphicons normalize animate materialize bulma foundation semantic uikit \
    adminlte sweetalert sweetalert2 toastr dropzone fullcalendar flatpickr daterangepicker typeahead hammer \
    socket.io sockjs axios htmx alpine swagger-ui pdf pdfjs jszip jspdf xlsx papaparse crypto-js json2 \
    es5-shim es6-shim phaser pixi p5 reveal mermaid cytoscape lunr sortable qunit jasmine mocha layui uswds ext-all ext-all-debug dsfr govuk-frontend \
    mediaelement mediaelementplayer videojs video-js plyr hls bootbox tablesorter chartist morris flot pikaday \
    simplemde easymde fuelux cordova tippy nouislider photoswipe cropper sanitize";

/// Those of them that people also call their own files, which need a banner or a version to count.
pub const COMMON_WORDS: &str = "chart highlight pdf particles animate foundation semantic react vue angular three \
    require respond prototype sortable lightbox reveal marked masonry dropzone typeahead xlsx axios ace owl chosen \
    hls morris cropper cordova sanitize";

/// Those whose name and a dash begin the names of their plug-ins.
pub const FAMILIES: &str = "jquery bootstrap angular backbone moment modernizr fontawesome swagger";

/// C and C++ libraries that are made to be copied.
const NATIVE: &str = "sqlite3.[ch] sqlite3ext.h stb_*.[ch] cjson.[ch] miniz.[ch] miniaudio.[ch] glad.[ch] glew.[ch] \
    glext.h wglext.h glcorearb.h khrplatform.h catch.hpp catch_amalgamated.* doctest.h httplib.h imgui*.cpp \
    imgui*.h imconfig.h imstb_*.h tinyxml2.* pugixml.* lodepng.* linenoise.[ch] uthash.h utlist.h khash.h kseq.h \
    xxhash.[ch] mongoose.[ch] duktape.[ch] nuklear.h tiny_obj_loader.h tiny_gltf.h cgltf.h dr_wav.h dr_mp3.h \
    dr_flac.h vk_mem_alloc.h rapidxml*.hpp cxxopts.hpp cli11.hpp jsmn.[ch] parson.[ch] raygui.h \
    http_parser.[ch] picohttpparser.[ch] *llhttp.[ch] *dtoa.c";

pub static BY_NATIVE_NAME: Lazy<Patterns<()>> = Lazy::new(|| globs([(NATIVE, ())].into_iter()));

/// Libraries that are copied in as whole folders.
pub const FOLDERS: &str = "nlohmann googletest googlemock gtest gmock catch2 rapidjson imgui glfw glm glad eigen spdlog \
    pybind11 libpng libjpeg freetype2 cmsis freertos phpmailer tcpdf fpdf dompdf phpexcel htmlpurifier smarty \
    ckeditor tinymce tiny_mce mathjax font-awesome fontawesome fontawesome-free jquery-ui jqueryui adminlte \
    ueditor layui kindeditor sse2neon cargokit";

/// Libraries whose name a project also gives to its own code for them, so that only a licence shows a copy.
pub const LICENSED_FOLDERS: &str = "boost doctest expat fatfs fmt freetype libusb libuv libyaml littlefs lvgl lwip \
    lz4 mbedtls nanopb nrfx openssl pcre pcre2 pico-sdk sdl sdl2 tinyusb wolfssl yaml-cpp zlib zstd";

/// A file at the top of a library's folder, whatever the folder is called, and the library's name.
pub const MAIN_FILES: &[(&str, &str)] = &[
    ("PHPMailer.php", "phpmailer"),
    ("class.phpmailer.php", "phpmailer"),
    ("tcpdf.php", "tcpdf"),
    ("fpdf.php", "fpdf"),
    ("bootstrap.less", "bootstrap"),
    ("doctest_fwd.h", "doctest"),
    ("zutil.c", "zlib"),
    ("lapi.c", "lua"),
];

/// Python packages that others depend on, and whose names no project gives to its own modules.
pub const PYTHON: &str = "six certifi urllib3 idna chardet charset_normalizer typing_extensions dateutil pytz bs4 \
    soupsieve markupsafe simplejson html5lib zipp importlib_metadata more_itertools jmespath s3transfer botocore \
    pyparsing httplib2 oauthlib itsdangerous werkzeug pyasn1 feedparser";

/// The publishers of Helm charts that projects copy, as a `Chart.yaml` names them.
pub const CHART_PUBLISHERS: &[&str] = &["name: Bitnami", "name: Broadcom", "name: VMware"];

/// The components that the shadcn/ui command line copies into a `ui` folder.
pub const UI_KIT: &str = "accordion alert alert-dialog aspect-ratio avatar badge breadcrumb button button-group \
    calendar card carousel chart checkbox collapsible command context-menu dialog drawer dropdown-menu empty \
    field form hover-card input input-group input-otp item kbd label menubar native-select navigation-menu \
    pagination popover progress radio-group resizable scroll-area select separator sheet sidebar skeleton \
    slider sonner spinner switch table tabs textarea toast toaster toggle toggle-group tooltip use-mobile use-toast";

/// The codes of the languages that software is most often translated into.
pub const LOCALES: &str = "af am ar az be bg bn bs ca cn cs cy da de el en eo es et eu fa fi fr ga gl gu he hi hr hu \
    hy id is it ja jp ka kk km kn ko kr ku lt lv mk ml mn mr ms my nb ne nl nn no pa pl pt ro ru si sk sl sq sr \
    sv sw ta te th tr tw ua uk ur uz vi zh ast ckb fil ha ig kab kh ky lb lo mt oc ota ps tg tk tl ug xh yo zu \
    english german french spanish chinese japanese russian";
