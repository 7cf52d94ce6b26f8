<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.synfp</groupId>
    <artifactId>synfp-examples</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>synfp-cli</artifactId>
  <description>The synfp command.</description>

  <dependencies>
    <dependency>
      <groupId>org.synfp</groupId>
      <artifactId>synfp-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.synfp</groupId>
      <artifactId>synfp-encoding</artifactId>
    </dependency>
    <dependency>
      <groupId>org.synfp</groupId>
      <artifactId>synfp-eval</artifactId>
    </dependency>
    <dependency>
      <groupId>org.synfp</groupId>
      <artifactId>synfp-torch</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <version>0.10.2</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Copies the jars that the synfp script runs. -->
    <profile>
      <id>launcher</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <outputDirectory>${project.basedir}/../target/quick/lib</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Packages the command for the platform that .ci/release names. -->
    <profile>
      <id>archive</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>license-maven-plugin</artifactId>
            <version>2.7.1</version>
            <configuration>
              <outputDirectory>${project.build.directory}/notices</outputDirectory>
              <excludedScopes>test,provided</excludedScopes>
              <excludedGroups>org\.synfp</excludedGroups>
              <failOnMissing>true</failOnMissing>
              <force>true</force>
            </configuration>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>add-third-party</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <!-- Microsoft does not allow redistribution of libomp140, and no library imports it. -->
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.1.0</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target xmlns:if="ant:if">
                    <delete dir="${project.build.directory}/repacked"/>
                    <sequential if:set="org.bytedeco:javacpp:jar:windows-x86_64">
                      <basename property="jar.name" file="${org.bytedeco:javacpp:jar:windows-x86_64}"/>
                      <zip destfile="${project.build.directory}/repacked/${jar.name}" filesonly="true">
                        <zipfileset src="${org.bytedeco:javacpp:jar:windows-x86_64}" excludes="**/libomp140*"/>
                      </zip>
                    </sequential>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.7.1</version>
            <configuration>
              <descriptors>
                <descriptor>src/archive/assembly.xml</descriptor>
              </descriptors>
              <formats>zip</formats>
              <finalName>synfp-${project.version}-${synfp.platform}</finalName>
              <outputDirectory>${archive.directory}</outputDirectory>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <recompressZippedFiles>false</recompressZippedFiles>
            </configuration>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
