<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>natgrad</groupId>
    <artifactId>natgrad</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>natgrad-pinn</artifactId>
  <description>Physics-informed neural networks</description>

  <dependencies>
    <dependency>
      <groupId>natgrad</groupId>
      <artifactId>natgrad-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
