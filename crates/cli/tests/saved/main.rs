mod command;
mod damage;
mod replay;
mod support;
mod tampering;
